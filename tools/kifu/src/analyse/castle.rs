//! The names of castles (囲い). The patterns are model-written, and their squares are Black's.

use serde::Serialize;
use shogi_core::{
    Color, Game, Piece,
    PieceKind::{self, Gold, King, Knight, Lance, Rook, Silver},
    Position,
    Square::{self, *},
};

use crate::language::t;

/// What the pieces happen to form after this ply is no castle.
const LAST_PLY: usize = 80;

/// Pieces, each on any one of its squares.
pub(super) type Pattern = &'static [(PieceKind, &'static [Square])];

/// A castle, by its name in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Castle(pub(super) &'static str);

pub(super) const STATIC_ANAGUMA: Pattern = &[(King, &[S9i]), (Lance, &[S9h])];
pub(super) const RANGING_ANAGUMA: Pattern = &[(King, &[S1i]), (Lance, &[S1h])];
pub(super) const YAGURA: Pattern =
    &[(King, &[S8h, S7i, S6i]), (Silver, &[S7g]), (Gold, &[S7h]), (Gold, &[S6g])];
pub(super) const GANGI: Pattern = &[(King, &[S6i, S7i]), (Silver, &[S6g]), (Gold, &[S7h])];

/// A castle comes before those that it is built from.
const CASTLES: &[(&str, Pattern)] = &[
    ("static_anaguma", STATIC_ANAGUMA),
    ("ranging_anaguma", RANGING_ANAGUMA),
    ("millennium", &[(King, &[S8i]), (Silver, &[S8h]), (Knight, &[S7g])]),
    ("silver_crown", &[(King, &[S2h]), (Silver, &[S2g]), (Gold, &[S3h])]),
    ("silver_crown", &[(King, &[S8h]), (Silver, &[S8g]), (Gold, &[S7h])]),
    ("high_mino", &[(King, &[S2h]), (Silver, &[S3h]), (Gold, &[S4i]), (Gold, &[S4g])]),
    ("mino", &[(King, &[S2h, S3i]), (Silver, &[S3h]), (Gold, &[S4i])]),
    ("left_mino", &[(King, &[S8h, S8g, S7i]), (Silver, &[S7h]), (Gold, &[S6i])]),
    ("yagura", YAGURA),
    ("yagura", &[(King, &[S8h]), (Silver, &[S7g]), (Gold, &[S7h])]),
    ("half_yagura", &[(King, &[S7h]), (Silver, &[S7g]), (Gold, &[S6g]), (Gold, &[S6h, S5h])]),
    ("gangi", GANGI),
    ("elmo", &[(King, &[S7h]), (Silver, &[S6h]), (Gold, &[S7i])]),
    ("kinmusou", &[(King, &[S3h]), (Gold, &[S4h]), (Gold, &[S5h])]),
    ("right_king", &[(King, &[S4h, S3h]), (Silver, &[S4g]), (Rook, &[S2i])]),
    ("boat", &[(King, &[S7h]), (Gold, &[S6i]), (Gold, &[S5h, S6h])]),
    ("crab", &[(King, &[S6i]), (Silver, &[S6h]), (Gold, &[S7h]), (Gold, &[S5h])]),
    ("central_house", &[(King, &[S5h]), (Gold, &[S7h]), (Gold, &[S3h, S4h])]),
    ("central_house", &[(King, &[S5h]), (Gold, &[S7h]), (Silver, &[S3h, S4h])]),
];

/// Whether `color`'s pieces form `pattern`.
pub(super) fn shows(position: &Position, color: Color, pattern: Pattern) -> bool {
    pattern.iter().all(|&(kind, squares)| {
        let piece = Some(Piece::new(color, kind));
        squares.iter().any(|square| position.piece_on(square.relative_to(color)) == piece)
    })
}

impl Castle {
    /// The finest castle that `color` built in `game`.
    pub(super) fn of(game: &Game, color: Color) -> Option<Self> {
        let early = || game.positions().iter().take(LAST_PLY + 1);
        let was_built = |pattern| early().any(|position| shows(position, color, pattern));
        CASTLES.iter().find(|(_, pattern)| was_built(pattern)).map(|(id, _)| Self(id))
    }

    pub(super) fn name(self) -> String {
        t!(format!("castle-{}", self.0.replace('_', "-")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_castle_has_a_name() {
        for (id, _) in CASTLES {
            assert!(!Castle(id).name().starts_with("castle-"), "{id}");
        }
    }

    #[test]
    fn each_side_has_the_castle_that_it_built() {
        let game = "startpos moves 2h6h 5a4b 5i4h 4b3b 4h3h 6a5b 3h2h 9c9d 3i3h".parse().unwrap();
        let castles = Color::ALL.map(|color| Castle::of(&game, color));
        assert_eq!(castles, [Some(Castle("mino")), Some(Castle("boat"))]);
        assert_eq!(Castle::of(&Game::default(), Color::Black), None);
    }
}
