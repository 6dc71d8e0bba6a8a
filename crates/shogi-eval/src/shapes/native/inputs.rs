//! What the network is told about a position.

use once_cell::sync::Lazy;
use shogi_core::{Color, Hand, HandKind, Piece, Square};

use crate::transformer::{
    features::{self, FeatureSet, Frame, HOME, Owner},
    king_zone::{self, KingZone, PLACES, REACH},
};

/// Where each kind starts among one side's hand inputs, which number 38.
const HAND_STARTS: [usize; HandKind::COUNT] = [0, 18, 22, 26, 30, 32, 34];
const HAND_INPUTS: usize = 38;

const FIRST_NEAR: usize = Piece::COUNT * Square::COUNT;
const FIRST_HELD: usize = FIRST_NEAR + Piece::COUNT * PLACES;
const BIAS: usize = FIRST_HELD + Color::COUNT * HAND_INPUTS;

/// A fact about a position as a [`View`] shows it, in which the viewer is Black.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Input {
    /// `piece` stands on `square`.
    Placed { piece: Piece, square: Square },
    /// `piece` stands this many files and ranks from the viewer's king, at most three of each.
    /// What is learnt about an attack on one castle thus holds for every other.
    Near { piece: Piece, files: i8, ranks: i8 },
    /// `color` holds at least `count` pieces of `kind`. The input for a whole set counts once more
    /// for each piece beyond it.
    Held { color: Color, kind: HandKind, count: u8 },
    /// Always true.
    Bias,
}

impl Input {
    /// The number of inputs.
    pub const COUNT: usize = BIAS + 1;

    /// The index of [`Self::Bias`].
    pub const BIAS: usize = BIAS;

    /// The most inputs that are true in one view: two for each piece of a set, and the bias.
    pub const MAX_ACTIVE: usize = 2 * 40 + 1;

    /// Every input, in index order.
    pub fn all() -> impl Iterator<Item = Self> {
        let placed = Piece::ALL
            .into_iter()
            .flat_map(|piece| Square::ALL.map(|square| Self::Placed { piece, square }));
        let near = Piece::ALL.into_iter().flat_map(|piece| {
            let file =
                move |files| (-REACH..=REACH).map(move |ranks| Self::Near { piece, files, ranks });
            (-REACH..=REACH).flat_map(file)
        });
        let held = Color::ALL.into_iter().flat_map(|color| {
            let counts = move |kind: HandKind| {
                (1..=kind.in_set()).map(move |count| Self::Held { color, kind, count })
            };
            HandKind::ALL.into_iter().flat_map(counts)
        });
        placed.chain(near).chain(held).chain([Self::Bias])
    }

    /// This input's place in [`Self::all`].
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        match self {
            Self::Placed { piece, square } => piece.index() * Square::COUNT + square.index(),
            Self::Near { piece, files, ranks } => {
                FIRST_NEAR + piece.index() * PLACES + king_zone::place(files, ranks)
            }
            Self::Held { color, kind, count } => {
                FIRST_HELD + color.index() * HAND_INPUTS + HAND_STARTS[kind] + usize::from(count)
                    - 1
            }
            Self::Bias => BIAS,
        }
    }
}

/// The engine keeps the bias apart, and has a row of zeros in its place for pieces far from the king.
pub(super) const ZERO_ROW: usize = BIAS;

pub(super) fn feature_set() -> FeatureSet {
    let color = |owner| if owner == Owner::Own { Color::Black } else { Color::White };
    let row = |input: Input| input.index() as u16;
    let board = |owner, kind| {
        Some(row(Input::Placed { piece: Piece::new(color(owner), kind), square: Square::S1a }))
    };
    let hand = |owner, kind| row(Input::Held { color: color(owner), kind, count: 1 });
    let near = |piece| row(Input::Near { piece, files: -REACH, ranks: -REACH });
    let frame = |king: Square| Frame { first_row: 0, mirrored: king.file() > 5 };
    FeatureSet::new(board, hand, None, frame).with_king_zone(KingZone::new(near, ZERO_ROW))
}

/// The board as one player sees it: turned so that the player is Black, and mirrored if need be so
/// that the player's king is on files 1 to 5. Its methods give indices into [`Input::all`].
#[derive(Clone, Copy)]
pub struct View(features::View<'static>);

impl View {
    /// The view of `color`, whose king is on `king`. A missing king is taken to be at home.
    #[inline(always)]
    pub fn new(color: Color, king: Option<Square>) -> Self {
        static FEATURES: Lazy<FeatureSet> = Lazy::new(feature_set);
        Self(FEATURES.view(color, king.map_or(HOME, |king| king.relative_to(color))))
    }

    /// The [`Input::Placed`] that `piece` on `square` makes true.
    #[inline(always)]
    pub fn placed(self, piece: Piece, square: Square) -> usize {
        self.0.on_board(piece, square).unwrap_or_default()
    }

    /// The [`Input::Near`], if any, that `piece` on `square` makes true.
    #[inline(always)]
    pub fn near(self, piece: Piece, square: Square) -> Option<usize> {
        self.0.near(piece, square)
    }

    /// Gives `visit` every [`Input::Held`] that `holder`'s `hand` makes true.
    #[inline(always)]
    pub fn for_each_held(self, holder: Color, hand: Hand, mut visit: impl FnMut(usize)) {
        for kind in HandKind::ALL {
            for count in 0..hand.count(kind) {
                visit(self.0.in_hand(holder, kind, count + 1));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use shogi_core::Piece::*;

    use super::*;

    #[test]
    fn inputs_are_listed_in_index_order() {
        assert!(Input::all().map(Input::index).eq(0..Input::COUNT));
    }

    #[test]
    fn a_view_turns_and_mirrors_the_board() {
        let input = |index| Input::all().nth(index).unwrap();
        // Turned, White's king is on 8h; mirrored, on 2h.
        let view = View::new(Color::White, Some(Square::S2b));
        let (piece, square) = (WhiteKnight, Square::S3f);
        assert_eq!(input(view.placed(BlackKnight, Square::S3d)), Input::Placed { piece, square });
        let near = view.near(BlackKnight, Square::S3d).map(input);
        assert_eq!(near, Some(Input::Near { piece, files: 1, ranks: -2 }));
        assert_eq!(view.near(BlackKnight, Square::S3f), None);
    }
}
