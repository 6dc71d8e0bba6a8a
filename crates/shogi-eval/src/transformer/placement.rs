//! Where the pieces are, in a form that is quick to compare.

use shogi_core::{Change, Color, HandKind, Origin, Piece, Position, Square};

const HANDS: usize = Square::COUNT;
const ABSENT: usize = HANDS + Color::COUNT * HandKind::COUNT;
const EMPTY: u8 = Piece::COUNT as u8;

/// The pieces in a set, not counting the kings.
const FULL_SET: u8 = 38;

/// A byte for the piece on each square, for the count of each kind in each hand, and for the
/// number of pieces that are out of play.
#[derive(Clone, Copy)]
pub(crate) struct Placement([u8; ABSENT + 1]);

/// A place where two placements differ, with what was there before and what is there now.
pub(crate) enum Difference {
    Board(Square, [Option<Piece>; 2]),
    Hand(Color, HandKind, [u8; 2]),
    Absent([u8; 2]),
}

impl Placement {
    /// No piece anywhere, not even out of play: the placement that has no features.
    pub(crate) const NOTHING: Self = {
        let mut bytes = [0; ABSENT + 1];
        let mut square = 0;
        while square < Square::COUNT {
            bytes[square] = EMPTY;
            square += 1;
        }
        Self(bytes)
    };

    #[inline(always)]
    pub(crate) fn of(position: &Position) -> Self {
        let mut placement = Self::NOTHING;
        for square in Square::ALL {
            placement.put(square, position.piece_on(square));
        }
        let mut in_play = position.occupied().len() as u8;
        for color in Color::ALL {
            in_play -= u8::from(position.king(color).is_some());
            for kind in HandKind::ALL {
                *placement.held(color, kind) = position.hand(color).count(kind);
                in_play += position.hand(color).count(kind);
            }
        }
        placement.0[ABSENT] = FULL_SET.saturating_sub(in_play);
        placement
    }

    /// Takes back the move that led here.
    pub(crate) fn undo(&mut self, change: Change) {
        let mover = change.lifted.color();
        self.put(change.mv.to(), change.captured);
        match change.mv.origin() {
            Origin::Board(from) => self.put(from, Some(change.lifted)),
            Origin::Hand(kind) => *self.held(mover, kind) = change.held,
        }
        if let Some(kind) = change.captured.and_then(|victim| victim.kind().in_hand()) {
            *self.held(mover, kind) = change.held - 1;
        }
    }

    /// Every place where `now` differs from this.
    #[inline(always)]
    pub(crate) fn differences(&self, now: &Self) -> impl Iterator<Item = Difference> {
        let mut places = 0;
        let words = self.0.as_chunks::<8>().0.iter().zip(now.0.as_chunks::<8>().0);
        for (index, (&before, &now)) in words.enumerate() {
            let changed = u64::from_le_bytes(before) ^ u64::from_le_bytes(now);
            places |= u128::from(nonzero_bytes(changed)) << (8 * index);
        }
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let place = (places != 0).then(|| places.trailing_zeros() as usize)?;
                places &= places - 1;
                let bytes = [self.0[place], now.0[place]];
                Some(if let Some(square) = Square::from_index(place) {
                    Difference::Board(square, bytes.map(|byte| Piece::from_index(byte.into())))
                } else if let Some(kind) = HandKind::from_index((place - HANDS) / 2) {
                    Difference::Hand(Color::ALL[(place - HANDS) % 2], kind, bytes)
                } else {
                    Difference::Absent(bytes)
                })
            },
        )
    }

    #[inline(always)]
    fn put(&mut self, square: Square, piece: Option<Piece>) {
        self.0[square.index()] = piece.map_or(EMPTY, |piece| piece as u8);
    }

    #[inline(always)]
    fn held(&mut self, color: Color, kind: HandKind) -> &mut u8 {
        &mut self.0[HANDS + 2 * kind.index() + color.index()]
    }
}

const _: () = assert!(size_of::<Placement>().is_multiple_of(8), "it is compared in whole words");

/// A bit for each byte of `word` that is not zero. No byte may be above 128.
#[inline(always)]
fn nonzero_bytes(word: u64) -> u8 {
    const ONES: u64 = u64::MAX / 0xff;
    let top_bits = (word + 0x7f * ONES) & (0x80 * ONES);
    // The product has each byte's top bit in a different place of its own top byte.
    (top_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
}
