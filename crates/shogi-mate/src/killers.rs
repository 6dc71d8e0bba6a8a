//! Killer moves: what has won before where the king's surroundings were the same.
//!
//! Variations that differ only far from the king, or in the hands, mostly share their winning move.
//! A killer only steers the search, so one that is wrong costs a little time and nothing else.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use shogi_core::{Bitboard, Move, attacks};

use crate::node::Node;

/// A killer is first guessed to win so many times more cheaply than it looks.
pub(crate) const DISCOUNT: u32 = 4;

const SLOTS: usize = 1 << 14;

/// Each slot has 16 more bits of its hash, and then a move.
pub(crate) struct Killers(Box<[AtomicU32]>);

impl Killers {
    pub(crate) fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU32::new(0)).collect())
    }

    pub(crate) fn clear(&self) {
        self.0.iter().for_each(|slot| slot.store(0, Relaxed));
    }

    #[inline(always)]
    pub(crate) fn get(&self, node: &Node) -> Option<Move> {
        let (slot, tag) = self.slot(node);
        let word = slot.load(Relaxed);
        Move::from_bits(word as u16).filter(|_| word >> 16 == tag)
    }

    #[inline(always)]
    pub(crate) fn set(&self, node: &Node, mv: Move) {
        let (slot, tag) = self.slot(node);
        let word = tag << 16 | u32::from(mv.to_bits());
        // Even a write that changes nothing would take the line from the other cores.
        if slot.load(Relaxed) != word {
            slot.store(word, Relaxed);
        }
    }

    /// The slot and the tag for the side to move, the king's square, and who holds its neighbours.
    #[inline(always)]
    fn slot(&self, node: &Node) -> (&AtomicU32, u32) {
        let (position, attacker) = (&node.position, node.attacker());
        let ring = position.king(!attacker).map_or(Bitboard::EMPTY, attacks::king);
        let mut hash = u64::from(node.attacking);
        for squares in [ring - position.occupied(), ring - position.occupied_by(attacker), ring] {
            let folded = squares.bits() as u64 ^ (squares.bits() >> 64) as u64;
            let product = u128::from(hash ^ folded) * 0x9e37_79b9_7f4a_7c15;
            hash = product as u64 ^ (product >> 64) as u64;
        }
        (&self.0[hash as usize % SLOTS], (hash >> 48) as u32)
    }
}
