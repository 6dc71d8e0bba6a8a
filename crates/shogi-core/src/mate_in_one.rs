//! A quick search for mate in one.
//!
//! It tries only checks that cannot be blocked: from next to the king, and by knights. A cheap
//! test, that the checker covers every square the king can now flee to, rejects nearly all of
//! them. The few that pass are verified exactly.

use crate::{
    Bitboard, Color, HandKind, Move, Movement, Piece, PieceKind, Position, Square, attacks,
};

impl Position {
    /// A legal move that mates at once. It may miss one, such as a mate from a distance, by
    /// discovery or while in check, but it never gives a move that does not mate.
    ///
    /// ```
    /// use shogi_core::Position;
    ///
    /// let position: Position = "7k1/9/7P1/9/9/9/9/9/9 b G 1".parse()?;
    /// assert_eq!(position.mate_in_one(), Some("G*2b".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn mate_in_one(&self) -> Option<Move> {
        let us = self.side_to_move();
        let king = self.king(!us).filter(|_| !self.in_check())?;
        let ring = attacks::king(king);
        let coverage = self.coverage_around(us, king, self.occupied());
        let flights = ring - self.occupied_by(!us) - coverage.once;
        let hunt = Hunt { position: self, us, king, flights };

        let supported = ring & (coverage.once - self.occupied_by(us));
        for to in supported {
            if let Some(mate) = hunt.drop_on(to) {
                return Some(mate);
            }
            // A piece that moves there needs a second one to guard it, perhaps from behind it.
            if (coverage.twice.contains(to) || !self.sliders_aimed_at(us, to).is_empty())
                && let Some(mate) = hunt.move_to(to)
            {
                return Some(mate);
            }
        }
        if flights.is_empty() { hunt.knight_check() } else { None }
    }
}

struct Hunt<'a> {
    position: &'a Position,
    us: Color,
    king: Square,
    /// The squares the king could step to as things stand.
    flights: Bitboard,
}

impl Hunt<'_> {
    #[inline(always)]
    fn drop_on(&self, to: Square) -> Option<Move> {
        if self.position.piece_on(to).is_some() {
            return None;
        }
        let hand = self.position.hand(self.us);
        // No pawn, since its drop may not mate. No piece that checks can be on a dead square.
        for kind in
            [HandKind::Gold, HandKind::Silver, HandKind::Rook, HandKind::Bishop, HandKind::Lance]
        {
            let piece = Piece::new(self.us, kind.on_board());
            if hand.has(kind) && self.closes_in(piece, to) && self.mates(piece, Bitboard::EMPTY, to)
            {
                return Some(Move::drop(kind, to));
            }
        }
        None
    }

    #[inline(always)]
    fn move_to(&self, to: Square) -> Option<Move> {
        let position = self.position;
        let zone = Bitboard::promotion_zone(self.us);
        for from in position.attackers(self.us, to, position.occupied()) {
            let piece = position.piece_on(from)?;
            let may_promote = zone.contains(from) || zone.contains(to);
            let promoted = piece.promoted().filter(|_| may_promote);
            let placed = match promoted {
                Some(promoted) if self.closes_in(promoted, to) => promoted,
                _ if piece.kind() != PieceKind::King && self.closes_in(piece, to) => piece,
                _ => continue,
            };
            if position.pin_line(self.us, from).contains(to)
                && self.mates(placed, Bitboard::of(from), to)
            {
                return Some(Move::new(from, to, placed != piece));
            }
        }
        None
    }

    #[inline(always)]
    fn knight_check(&self) -> Option<Move> {
        let (position, us) = (self.position, self.us);
        let (ours, theirs) =
            (Piece::new(us, PieceKind::Knight), Piece::new(!us, PieceKind::Knight));
        let knights = position.moving_as(Movement::Knight) & position.occupied_by(us);
        for to in attacks::steps(theirs, self.king) - position.occupied_by(us) {
            if position.hand(us).has(HandKind::Knight)
                && position.piece_on(to).is_none()
                && self.mates(ours, Bitboard::EMPTY, to)
            {
                return Some(Move::drop(HandKind::Knight, to));
            }
            for from in attacks::steps(theirs, to) & (knights - position.shields(us)) {
                if self.mates(ours, Bitboard::of(from), to) {
                    return Some(Move::new(from, to, false));
                }
            }
        }
        None
    }

    /// Whether `piece` on `to` could attack the king and every flight square.
    #[inline(always)]
    fn closes_in(&self, piece: Piece, to: Square) -> bool {
        ((self.flights | Bitboard::of(self.king)) - attacks::on_empty_board(piece, to)).is_empty()
    }

    /// Whether `piece` mates by leaving `vacated` and checking from `to`.
    #[inline]
    fn mates(&self, piece: Piece, vacated: Bitboard, to: Square) -> bool {
        let (position, us, king) = (self.position, self.us, Bitboard::of(self.king));
        let occupied = (position.occupied() - vacated) | Bitboard::of(to);

        // A defender may take the checker unless that leaves a slider's line to the king open.
        let sliders = position.sliders_aimed_at(us, self.king) - vacated;
        for defender in position.attackers(!us, to, occupied) - king {
            let left = occupied - Bitboard::of(defender);
            if { sliders }.all(|slider| attacks::between(self.king, slider).intersects(left)) {
                return false;
            }
        }

        let through_king = occupied - king;
        let defenders = position.occupied_by(!us) - Bitboard::of(to);
        let mut flights =
            attacks::king(self.king) - defenders - attacks::of(piece, to, through_king);
        flights.all(|flight| !(position.attackers(us, flight, through_king) - vacated).is_empty())
    }
}
