//! What a quiet move risks and threatens. Histories know a move only by its piece and its squares,
//! so they cannot tell that a drop which was good a moment ago now just gives the piece away.

use shogi_core::{
    Bitboard, CheckSquares, Color, Movement, Piece, PieceKind, Position, Square, attacks,
};

use crate::{exchange, parameters as tuned};

/// The squares on which one piece earns more or less than its histories say.
#[derive(Clone, Copy, Default)]
pub(crate) struct Prospects {
    pub(crate) checks: Bitboard,
    /// Where it would be lost.
    pub(crate) dangers: Bitboard,
    /// Where it is safe, and attacks a dearer piece or a major one.
    pub(crate) strikes: Bitboard,
    /// What a danger costs.
    pub(crate) penalty: i32,
}

/// What the side to move must look out for, and may aim at.
pub(crate) struct Tactics {
    checks: CheckSquares,
    /// What the opponent attacks.
    pub(crate) attacked: Bitboard,
    /// What it attacks more than once.
    pub(crate) crossfire: Bitboard,
    /// What of its attacks we do not guard, and what we guard once at most.
    unguarded: Bitboard,
    barely_guarded: Bitboard,
    /// For pawns, minor pieces, generals and major pieces: where something cheaper attacks.
    outbid: [Bitboard; 4],
    /// By kind: where it would attack a dearer piece or a major one.
    strikes: [Bitboard; PieceKind::COUNT],
}

impl Tactics {
    #[inline(always)]
    pub(crate) fn of(position: &Position) -> Self {
        let mut this = Self {
            checks: CheckSquares::new(position),
            attacked: Bitboard::ALL,
            crossfire: Bitboard::EMPTY,
            unguarded: Bitboard::EMPTY,
            barely_guarded: Bitboard::EMPTY,
            outbid: Default::default(),
            strikes: Default::default(),
        };
        // Evasions are few, and histories order them well.
        if !position.in_check() {
            this.find_dangers(position, position.side_to_move());
            this.find_strikes(position, !position.side_to_move());
        }
        this
    }

    #[inline(always)]
    fn find_dangers(&mut self, position: &Position, us: Color) {
        let mut ours = position.control(us, |_, _, _| ()).all;
        let mut theirs = position.control(!us, |_, _, _| ());
        let ring = |color| position.king(color).map_or(Bitboard::EMPTY, attacks::king);
        ours.add(ring(us));
        theirs.all.add(ring(!us));
        (self.attacked, self.crossfire) = (theirs.all.once, theirs.all.twice);
        self.unguarded = self.attacked - ours.once;
        self.barely_guarded = self.attacked - ours.twice;

        let pawns = theirs.by[Movement::Pawn];
        let minors = pawns | theirs.by[Movement::Lance] | theirs.by[Movement::Knight];
        let generals = minors | theirs.by[Movement::Silver] | theirs.by[Movement::Gold];
        self.outbid = [Bitboard::EMPTY, pawns, minors, generals];
    }

    /// Our piece attacks one of theirs from where theirs, moving like ours, would attack.
    #[inline(always)]
    fn find_strikes(&mut self, position: &Position, them: Color) {
        use PieceKind::*;
        let theirs = |movement| position.moving_as(movement) & position.occupied_by(them);
        let majors = theirs(Movement::Bishop) | theirs(Movement::Rook);
        let dear = majors | theirs(Movement::Silver) | theirs(Movement::Gold);
        let pieces = dear | theirs(Movement::Knight) | theirs(Movement::Lance);
        let origins =
            |kind, victim| attacks::of(Piece::new(them, kind), victim, position.occupied());

        self.strikes[Pawn] = (pieces - Bitboard::dead_squares(them, Pawn)).advanced(them);
        for victim in dear {
            self.strikes[Knight] |= origins(Knight, victim);
        }
        let mut beside = Bitboard::EMPTY;
        for victim in majors {
            self.strikes[Lance] |= attacks::lance(them, victim, position.occupied());
            self.strikes[Silver] |= origins(Silver, victim);
            self.strikes[Gold] |= origins(Gold, victim);
            self.strikes[Bishop] |= attacks::bishop(victim, position.occupied());
            self.strikes[Rook] |= attacks::rook(victim, position.occupied());
            beside |= attacks::king(victim);
        }
        for kind in [PromotedPawn, PromotedLance, PromotedKnight, PromotedSilver] {
            self.strikes[kind] = self.strikes[Gold];
        }
        self.strikes[Horse] = self.strikes[Bishop] | beside;
        self.strikes[Dragon] = self.strikes[Rook] | beside;
    }

    /// For a piece that is dropped.
    #[inline(always)]
    pub(crate) fn of_drop(&self, kind: PieceKind) -> Prospects {
        self.prospects(kind, kind, self.checks.direct(kind), self.unguarded)
    }

    /// For a piece that moves, and so is no guard of the square on which it lands.
    #[inline(always)]
    pub(crate) fn of_move(&self, from: Square, lifted: PieceKind, placed: PieceKind) -> Prospects {
        self.prospects(lifted, placed, self.checks.after_leaving(from, placed), self.barely_guarded)
    }

    #[inline(always)]
    fn prospects(
        &self,
        lifted: PieceKind,
        placed: PieceKind,
        checks: Bitboard,
        exposed: Bitboard,
    ) -> Prospects {
        let dangers = self.outbid(lifted) | exposed;
        Prospects {
            checks,
            dangers,
            strikes: self.strikes[placed] - dangers,
            penalty: tuned::danger_order_base() + tuned::danger_order_weight() * worth(lifted),
        }
    }

    /// What any move of the piece on `from` earns by taking it out of danger.
    #[inline(always)]
    pub(crate) fn relief(&self, kind: PieceKind, from: Square) -> i32 {
        let flees = (self.outbid(kind) | self.unguarded).contains(from);
        i32::from(flees) * tuned::escape_order_weight() * worth(kind)
    }

    /// A promoted piece goes back to the hand as it was, so it counts as that.
    #[inline(always)]
    fn outbid(&self, kind: PieceKind) -> Bitboard {
        const CLASSES: [u8; PieceKind::COUNT] = [0, 1, 1, 2, 3, 3, 2, 0, 0, 1, 1, 2, 3, 3];
        self.outbid[usize::from(CLASSES[kind] & 3)]
    }
}

/// A king never moves into danger, but its worth would overflow a score.
#[inline(always)]
fn worth(kind: PieceKind) -> i32 {
    exchange::value(kind).min(exchange::value(PieceKind::Rook))
}

#[cfg(test)]
mod tests {
    use PieceKind::*;
    use Square::*;

    use super::*;

    /// White's pawn attacks our silver, and the gold on 3c covers 3d, as our lance does.
    fn tactics() -> Tactics {
        Tactics::of(&"k8/9/4p1g2/4S4/9/9/9/9/K5L2 b RP 1".parse().unwrap())
    }

    #[test]
    fn a_guard_saves_only_a_piece_that_is_no_dearer_than_its_attacker() {
        let is_lost = |prospects: Prospects, square| prospects.dangers.contains(square);
        assert!(!is_lost(tactics().of_drop(Pawn), S3d) && is_lost(tactics().of_drop(Pawn), S2d));
        assert!(is_lost(tactics().of_drop(Rook), S3d) && !is_lost(tactics().of_drop(Rook), S3e));
        assert!(is_lost(tactics().of_move(S3i, Lance, Lance), S3d), "it cannot guard itself");
    }

    #[test]
    fn a_strike_is_a_safe_attack_on_something_dearer() {
        assert_eq!(tactics().of_drop(Pawn).strikes, Bitboard::of(S3d));
        assert_eq!(tactics().of_drop(Knight).strikes, [S2e, S4e].into_iter().collect());
        assert!(tactics().of_drop(Silver).strikes.is_empty());
    }

    #[test]
    fn any_piece_strikes_a_major_one_from_where_it_is_safe() {
        let tactics = Tactics::of(&"k8/9/4r4/9/9/9/9/9/K8 b BL 1".parse().unwrap());
        let diagonals =
            [S3a, S4b, S7a, S6b, S4d, S3e, S2f, S1g, S6d, S7e, S8f, S9g].into_iter().collect();
        assert_eq!(tactics.of_drop(Bishop).strikes, diagonals);
        assert!(tactics.of_drop(Lance).strikes.is_empty(), "the rook would take it");
    }

    #[test]
    fn a_move_that_uncovers_a_check_counts_as_one() {
        let tactics = Tactics::of(&"k8/9/9/9/S8/9/9/9/L7K b - 1".parse().unwrap());
        let checks = tactics.of_move(S9e, Silver, Silver).checks;
        assert!(checks.contains(S8d) && !checks.contains(S9d));
    }

    #[test]
    fn only_a_piece_in_danger_gains_by_leaving() {
        assert!(tactics().relief(Silver, S5d) > 0);
        assert_eq!(tactics().relief(Lance, S3i), 0);
    }
}
