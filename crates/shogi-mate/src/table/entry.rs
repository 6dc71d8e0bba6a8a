//! One fact about one board and hand.

use shogi_core::Hand;

use crate::value::{Cycle, Numbers, Plies};

/// How much more a proof is worth than other work, since its line has yet to be read out.
const PROOF_BONUS: u32 = 8;

/// Work past this counts as no more. It fits in 20 bits.
const MOST_WORK: u32 = (1 << 20) - 1;
/// A cycle's depths are packed in so many bits each.
pub(super) const DEPTH_BITS: u32 = 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    Open {
        numbers: Numbers,
        depth: u16,
    },
    Mate {
        plies: Plies,
    },
    Escape {
        plies: Plies,
    },
    /// An escape that holds on any path whose signature at `cycle.last` is `anchor`.
    Repetition {
        plies: Plies,
        cycle: Cycle,
        anchor: u64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) hand: Hand,
    /// The nodes that were searched to learn the fact.
    pub(super) work: u32,
    pub(super) fact: Fact,
}

impl Entry {
    /// All but the hand. The first word has the kind of fact, its plies or depth, the work and a cycle.
    #[inline(always)]
    pub(super) fn pack(&self) -> [u64; 2] {
        let (kind, length, cycle, second) = match self.fact {
            Fact::Open { numbers: Numbers { proof, disproof }, depth } => {
                (0, depth, 0, u64::from(disproof) << 32 | u64::from(proof))
            }
            Fact::Mate { plies } => (1, plies as u16, 0, 0),
            Fact::Escape { plies } => (2, plies as u16, 0, 0),
            Fact::Repetition { plies, cycle: Cycle { first, last }, anchor } => {
                (3, plies as u16, u64::from(last) << DEPTH_BITS | u64::from(first), anchor)
            }
        };
        let work = u64::from(self.work.min(MOST_WORK));
        [cycle << 38 | work << 18 | u64::from(length) << 2 | kind, second]
    }

    #[inline(always)]
    pub(super) fn unpack(hand: Hand, [first, second]: [u64; 2]) -> Self {
        let (depth, cycle) = ((first >> 2) as u16, (first >> 38) as u32);
        let plies = depth as Plies;
        let fact = match first & 3 {
            0 => {
                let numbers = Numbers { proof: second as u32, disproof: (second >> 32) as u32 };
                Fact::Open { numbers, depth }
            }
            1 => Fact::Mate { plies },
            2 => Fact::Escape { plies },
            _ => {
                let (first, last) =
                    ((cycle % (1 << DEPTH_BITS)) as u16, (cycle >> DEPTH_BITS) as u16);
                Fact::Repetition { plies, cycle: Cycle { first, last }, anchor: second }
            }
        };
        Self { hand, work: (first >> 18) as u32 & MOST_WORK, fact }
    }

    /// What it would cost to lose the entry.
    pub(super) fn worth(&self) -> u32 {
        self.work.saturating_mul(if matches!(self.fact, Fact::Mate { .. }) {
            PROOF_BONUS
        } else {
            1
        })
    }

    /// Takes over what is worth keeping of `old`, which gives way to `work` more nodes.
    #[inline(always)]
    pub(super) fn inherit(&mut self, old: &Self, work: u32) {
        self.work = self.work.max(work.saturating_add(old.work));
        if let (Fact::Open { depth, .. }, Fact::Open { depth: least, .. }) =
            (&mut self.fact, old.fact)
        {
            *depth = least.min(*depth);
        }
    }

    /// Whether this entry makes `old`, which has the same board, useless.
    #[inline(always)]
    pub(super) fn supersedes(&self, old: &Self) -> bool {
        let (richer, poorer) = (self.hand.dominates(old.hand), old.hand.dominates(self.hand));
        match (self.fact, old.fact) {
            (Fact::Mate { plies }, Fact::Mate { plies: before }) => poorer && plies <= before,
            (Fact::Mate { .. }, Fact::Open { .. }) => poorer,
            (Fact::Escape { plies }, Fact::Escape { plies: before })
            | (Fact::Escape { plies }, Fact::Repetition { plies: before, .. }) => {
                richer && plies >= before
            }
            (Fact::Escape { .. }, Fact::Open { .. }) => richer,
            (Fact::Open { .. }, Fact::Open { .. })
            | (Fact::Repetition { .. }, Fact::Repetition { .. }) => self.hand == old.hand,
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::NEVER;

    #[test]
    fn the_extremes_survive_packing() {
        let deepest = (1 << DEPTH_BITS) - 1;
        let cycle = Cycle { first: deepest - 1, last: deepest };
        for fact in [
            Fact::Open { numbers: Numbers { proof: u32::MAX, disproof: 1 }, depth: u16::MAX },
            Fact::Mate { plies: -1 },
            Fact::Escape { plies: NEVER },
            Fact::Repetition { plies: NEVER, cycle, anchor: u64::MAX },
        ] {
            for work in [0, u32::MAX] {
                let entry = Entry { hand: Hand::EMPTY, work, fact };
                let expected = Entry { work: work.min(MOST_WORK), ..entry };
                assert_eq!(Entry::unpack(entry.hand, entry.pack()), expected);
            }
        }
    }
}
