//! The squares that one side attacks.

use shogi_core::{Bitboard, Color, Movement, Piece, PieceKind, Position, attacks};

/// What one side's pieces attack, leaving out its king. Pins are ignored.
#[derive(Clone, Copy, Default)]
pub(super) struct AttackMap {
    pub(super) once: Bitboard,
    pub(super) twice: Bitboard,
    pub(super) by_pawn: Bitboard,
    pub(super) by_lance: Bitboard,
    pub(super) by_knight: Bitboard,
    pub(super) by_silver: Bitboard,
    /// With all that move as golds.
    pub(super) by_gold: Bitboard,
    /// With horses.
    pub(super) by_bishop: Bitboard,
    /// With dragons.
    pub(super) by_rook: Bitboard,
}

impl AttackMap {
    /// Also gives `each_major` the kind and the attacks of each bishop, rook, horse and dragon.
    #[inline(always)]
    pub(super) fn new(
        position: &Position,
        color: Color,
        mut each_major: impl FnMut(PieceKind, Bitboard),
    ) -> Self {
        use PieceKind::*;
        let own = |movement| position.moving_as(movement) & position.occupied_by(color);
        let by_pawn = own(Movement::Pawn).advanced(color);
        let mut map = Self { once: by_pawn, by_pawn, ..Self::default() };
        map.by_lance = map.add_all(position, Piece::new(color, Lance), own(Movement::Lance));
        map.by_knight = map.add_all(position, Piece::new(color, Knight), own(Movement::Knight));
        map.by_silver = map.add_all(position, Piece::new(color, Silver), own(Movement::Silver));
        map.by_gold = map.add_all(position, Piece::new(color, Gold), own(Movement::Gold));

        let (occupied, promoted) = (position.occupied(), own(Movement::King));
        for from in own(Movement::Bishop) {
            let (kind, steps) = match promoted.contains(from) {
                true => (Horse, attacks::king(from)),
                false => (Bishop, Bitboard::EMPTY),
            };
            let attacked = map.add(attacks::bishop(from, occupied) | steps);
            map.by_bishop |= attacked;
            each_major(kind, attacked);
        }
        for from in own(Movement::Rook) {
            let (kind, steps) = match promoted.contains(from) {
                true => (Dragon, attacks::king(from)),
                false => (Rook, Bitboard::EMPTY),
            };
            let attacked = map.add(attacks::rook(from, occupied) | steps);
            map.by_rook |= attacked;
            each_major(kind, attacked);
        }
        map
    }

    /// Adds the attacks of a `piece` on each of `squares`, and returns them.
    #[inline(always)]
    fn add_all(&mut self, position: &Position, piece: Piece, squares: Bitboard) -> Bitboard {
        let mut all = Bitboard::EMPTY;
        for from in squares {
            all |= self.add(attacks::of(piece, from, position.occupied()));
        }
        all
    }

    #[inline(always)]
    fn add(&mut self, attacked: Bitboard) -> Bitboard {
        self.twice |= self.once & attacked;
        self.once |= attacked;
        attacked
    }
}
