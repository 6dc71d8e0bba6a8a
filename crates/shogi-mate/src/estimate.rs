//! First guesses at the numbers of a node that has not been searched: the "+" of df-pn+.

use shogi_core::{Bitboard, Color, Move, Origin, PieceKind, Position, attacks};

use crate::{node::Node, tune::t, value::Numbers};

/// The squares that some pieces attack, and those they attack more than once.
#[derive(Clone, Copy, Default)]
struct Coverage {
    once: Bitboard,
    twice: Bitboard,
}

impl Coverage {
    /// What `color` attacks if the pieces on `absent` are taken off the board.
    #[inline(always)]
    fn of(position: &Position, color: Color, absent: Bitboard) -> Self {
        let mut coverage = Self::default();
        for from in position.occupied_by(color) - absent {
            if let Some(piece) = position.piece_on(from) {
                let attacked = attacks::of(piece, from, position.occupied() - absent);
                coverage.twice |= coverage.once & attacked;
                coverage.once |= attacked;
            }
        }
        coverage
    }

    #[inline(always)]
    fn count(self, square: shogi_core::Square) -> u32 {
        u32::from(self.once.contains(square)) + u32::from(self.twice.contains(square))
    }
}

/// Who controls what at one node, worked out once for all its moves.
pub(crate) struct Estimator {
    king: Bitboard,
    ring: Bitboard,
    attack: Coverage,
    /// Without the king.
    defence: Coverage,
}

impl Estimator {
    #[inline(always)]
    pub(crate) fn new(node: &Node) -> Self {
        let (position, attacker) = (&node.position, node.attacker());
        let square = position.king(!attacker);
        let king = square.map_or(Bitboard::EMPTY, Bitboard::of);
        Self {
            king,
            ring: square.map_or(Bitboard::EMPTY, attacks::king),
            attack: Coverage::of(position, attacker, king),
            defence: Coverage::of(position, !attacker, king),
        }
    }

    /// The numbers of the node after `mv`.
    #[inline(always)]
    pub(crate) fn numbers(&self, node: &Node, mv: Move) -> Numbers {
        if node.attacking { self.check(node, mv) } else { self.evasion(node, mv) }
    }

    #[inline(always)]
    fn check(&self, node: &Node, mv: Move) -> Numbers {
        let (position, to) = (&node.position, mv.to());
        let piece = position.moved_piece(mv);
        let placed = piece.promoted().filter(|_| mv.promotes()).unwrap_or(piece);
        let mut occupied = position.occupied() - self.king;
        let mut covered = self.attack.once;
        if let Origin::Board(from) = mv.origin() {
            covered -= attacks::of(piece, from, occupied) - self.attack.twice;
            occupied -= Bitboard::of(from);
        }
        let defenders = position.occupied_by(!node.attacker()) - Bitboard::of(to);
        let flights = self.ring - defenders - covered - attacks::of(placed, to, occupied);
        let takers = self.defence.count(to);
        let hangs = takers > 0 || flights.contains(to);
        let distant = !self.ring.contains(to) && placed.kind() != PieceKind::Knight;
        let captures = position.piece_on(to).is_some();
        let b = u32::from;
        Numbers {
            proof: t(20)
                + t(21) * flights.len()
                + t(22) * takers
                + t(23) * b(distant)
                + t(24) * b(!captures)
                + t(25) * b(hangs && !covered.contains(to))
                + t(26) * b(mv.is_drop()),
            disproof: t(30)
                + t(31) * b(!hangs)
                + t(32) * b(captures)
                + t(33) * b(flights.is_empty()),
        }
    }

    #[inline(always)]
    fn evasion(&self, node: &Node, mv: Move) -> Numbers {
        let (position, to) = (&node.position, mv.to());
        let captures = position.piece_on(to).is_some();
        let b = u32::from;
        let held =
            shogi_core::HandKind::ALL.into_iter().filter(|&k| node.id.hand.has(k)).count() as u32;
        let n = if position.moved_piece(mv).kind() == PieceKind::King {
            let room =
                (attacks::king(to) - position.occupied_by(!node.attacker()) - self.attack.once)
                    .len();
            Numbers {
                proof: t(40) + t(41) * room + t(42) * b(captures),
                disproof: t(50) + t(51) * b(!captures),
            }
        } else if captures {
            let room =
                (self.ring - position.occupied_by(!node.attacker()) - self.attack.twice).len();
            Numbers {
                proof: t(43) + t(44) * b(!self.attack.once.contains(to)) + t(47) * room,
                disproof: t(52) + t(55) * b(self.attack.once.contains(to)),
            }
        } else {
            let guards = self.defence.count(to) + b(self.ring.contains(to)) - b(!mv.is_drop());
            let held = guards >= self.attack.count(to);
            Numbers { proof: t(45) + t(46) * b(held), disproof: t(53) + t(54) * b(!held) }
        };
        Numbers {
            proof: n.proof + t(48) * 3u32.saturating_sub(held),
            disproof: n.disproof + t(56) * held,
        }
    }
}
