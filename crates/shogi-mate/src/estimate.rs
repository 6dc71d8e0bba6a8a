//! First guesses at the numbers of a node that has not been searched: the "+" of df-pn+.
//!
//! Each feature of the move that leads there multiplies the two numbers by a factor of its own.

use shogi_core::{
    Bitboard, Color, HandKind, Move, Movement, Origin, PieceKind, Position, Square, attacks,
};

use crate::{node::Node, value::Numbers};

/// The logarithms of a proof and a disproof number, or of factors on them. Sixteen doubles.
#[derive(Clone, Copy)]
struct Weight(i32, i32);

const CHECK: Weight = Weight(38, 48);
const EACH_FLIGHT: Weight = Weight(10, -2);
const EACH_TAKER: Weight = Weight(7, 0);
const NO_REPLY: Weight = Weight(-16, 11);
const SEVERAL_REPLIES: Weight = Weight(8, 3);
const DISTANT: Weight = Weight(5, 4);
const KING_MAY_TAKE: Weight = Weight(6, -3);
const SACRIFICE: Weight = Weight(-4, -6);
const CAPTURING_CHECK: Weight = Weight(-4, 8);
const DROPPED_CHECK: Weight = Weight(3, -2);
const MAJOR_PIECE: Weight = Weight(3, -3);
const EACH_KIND_HELD_AT_CHECK: Weight = Weight(3, 3);

const KING_MOVE: Weight = Weight(36, 45);
const KING_TAKES: Weight = Weight(4, -18);
const CAPTURE: Weight = Weight(45, 39);
const MAY_BE_RETAKEN: Weight = Weight(-7, 2);
const INTERPOSITION: Weight = Weight(29, 52);
const WELL_GUARDED: Weight = Weight(12, -10);
const EACH_FREE_NEIGHBOUR: Weight = Weight(7, -3);
const OUT_OF_REACH: Weight = Weight(15, -1);
const EACH_KIND_HELD_AT_EVASION: Weight = Weight(-1, 4);

impl Weight {
    #[inline(always)]
    fn with(self, feature: Self, times: impl Into<u32>) -> Self {
        let times = times.into() as i32;
        Self(self.0 + feature.0 * times, self.1 + feature.1 * times)
    }

    #[inline(always)]
    fn numbers(self) -> Numbers {
        // Straight lines between the powers of two are near enough.
        let power = |logarithm: i32| {
            let logarithm = logarithm.clamp(0, 255) as u32;
            ((16 + logarithm % 16) << (logarithm / 16)) / 16
        };
        Numbers { proof: power(self.0), disproof: power(self.1) }
    }
}

/// The squares that some pieces attack, and those they attack more than once.
#[derive(Clone, Copy)]
struct Coverage {
    once: Bitboard,
    twice: Bitboard,
}

impl Coverage {
    /// What `color` attacks if the pieces on `absent` are taken off the board.
    #[inline(always)]
    fn of(position: &Position, color: Color, absent: Bitboard) -> Self {
        let (pieces, occupied) =
            (position.occupied_by(color) - absent, position.occupied() - absent);
        let pawns = pieces & position.moving_as(Movement::Pawn);
        let mut coverage = Self { once: pawns.advanced(color), twice: Bitboard::EMPTY };
        // A loop for each way of sliding leaves the processor fewer branches to guess.
        let lances = pieces & position.moving_as(Movement::Lance);
        let bishops = pieces & position.moving_as(Movement::Bishop);
        let rooks = pieces & position.moving_as(Movement::Rook);
        coverage.add(position, pieces - pawns - lances - bishops - rooks, occupied);
        coverage.add(position, lances, occupied);
        coverage.add(position, bishops, occupied);
        coverage.add(position, rooks, occupied);
        coverage
    }

    #[inline(always)]
    fn add(&mut self, position: &Position, pieces: Bitboard, occupied: Bitboard) {
        for from in pieces {
            if let Some(piece) = position.piece_on(from) {
                let attacked = attacks::of(piece, from, occupied);
                self.twice |= self.once & attacked;
                self.once |= attacked;
            }
        }
    }

    #[inline(always)]
    fn count(self, square: Square) -> u32 {
        u32::from(self.once.contains(square)) + u32::from(self.twice.contains(square))
    }

    /// What is still attacked once a piece that attacks `lost` is gone.
    #[inline(always)]
    fn without(self, lost: Bitboard) -> Bitboard {
        self.once - (lost - self.twice)
    }
}

/// Who controls what at one node, worked out once for all its moves.
pub(crate) struct Estimator {
    king: Bitboard,
    ring: Bitboard,
    attack: Coverage,
    /// How many kinds the attacker has in hand.
    kinds_held: u32,
}

impl Estimator {
    #[inline(always)]
    pub(crate) fn new(node: &Node) -> Self {
        let (position, attacker) = (&node.position, node.attacker());
        let square = position.king(!attacker);
        let king = square.map_or(Bitboard::EMPTY, Bitboard::of);
        let mut kinds_held = 0;
        for kind in HandKind::ALL {
            kinds_held += u32::from(node.id.hand.has(kind));
        }
        Self {
            king,
            ring: square.map_or(Bitboard::EMPTY, attacks::king),
            attack: Coverage::of(position, attacker, king),
            kinds_held,
        }
    }

    /// The numbers of the node after `mv`.
    #[inline(always)]
    pub(crate) fn numbers(&self, node: &Node, mv: Move) -> Numbers {
        let position = &node.position;
        if node.attacking { self.check(position, mv) } else { self.evasion(position, mv) }.numbers()
    }

    /// How many of the `defender`'s pieces other than the king attack `square`, up to two.
    #[inline(always)]
    fn guards(&self, position: &Position, defender: Color, square: Square) -> u32 {
        let occupied = position.occupied() - self.king;
        (position.attackers(defender, square, occupied) - self.king).len().min(2)
    }

    #[inline(always)]
    fn check(&self, position: &Position, mv: Move) -> Weight {
        let (piece, to) = (position.moved_piece(mv), mv.to());
        let placed = piece.promoted().filter(|_| mv.promotes()).unwrap_or(piece);
        let mut occupied = position.occupied() - self.king;
        let mut covered = self.attack.once;
        if let Origin::Board(from) = mv.origin() {
            covered = self.attack.without(attacks::of(piece, from, occupied));
            occupied -= Bitboard::of(from);
        }
        let defenders = position.occupied_by(!piece.color()) - Bitboard::of(to);
        let flights = self.ring - defenders - covered - attacks::of(placed, to, occupied);
        let takers = self.guards(position, !piece.color(), to);
        let distant = !self.ring.contains(to) && placed.kind() != PieceKind::Knight;
        let replies = flights.len() + takers + u32::from(distant);
        let major = matches!(piece.kind().unpromoted(), PieceKind::Bishop | PieceKind::Rook);
        CHECK
            .with(EACH_FLIGHT, flights.len())
            .with(EACH_TAKER, takers)
            .with(NO_REPLY, replies == 0)
            .with(SEVERAL_REPLIES, replies > 1)
            .with(DISTANT, distant)
            .with(KING_MAY_TAKE, flights.contains(to))
            .with(SACRIFICE, takers > 0 && !covered.contains(to))
            .with(CAPTURING_CHECK, position.piece_on(to).is_some())
            .with(DROPPED_CHECK, mv.is_drop())
            .with(MAJOR_PIECE, major)
            .with(EACH_KIND_HELD_AT_CHECK, self.kinds_held)
    }

    #[inline(always)]
    fn evasion(&self, position: &Position, mv: Move) -> Weight {
        let (piece, to) = (position.moved_piece(mv), mv.to());
        let captured = position.piece_on(to);
        let (weight, ring) = if piece.kind() == PieceKind::King {
            (KING_MOVE.with(KING_TAKES, captured.is_some()), attacks::king(to))
        } else if captured.is_some() {
            (CAPTURE.with(MAY_BE_RETAKEN, self.attack.once.contains(to)), self.ring)
        } else {
            // A piece that moves there no longer guards the square.
            let guards =
                self.guards(position, piece.color(), to) + u32::from(self.ring.contains(to));
            let guarded = guards >= self.attack.count(to) + u32::from(!mv.is_drop());
            (INTERPOSITION.with(WELL_GUARDED, guarded), self.ring)
        };
        let covered = match captured {
            Some(victim) => {
                self.attack.without(attacks::of(victim, to, position.occupied() - self.king))
            }
            None => self.attack.once,
        };
        let blocked = position.occupied_by(piece.color()) - self.king;
        weight
            .with(EACH_FREE_NEIGHBOUR, (ring - blocked - covered).len())
            .with(OUT_OF_REACH, !ring.intersects(covered))
            .with(EACH_KIND_HELD_AT_EVASION, self.kinds_held)
    }
}
