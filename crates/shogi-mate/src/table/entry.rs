//! One fact about one board and hand.

use shogi_core::Hand;

use crate::value::{Cycle, Numbers, Plies};

/// How much more a proof is worth than other work, since its line has yet to be read out.
const PROOF_BONUS: u32 = 8;

#[derive(Clone, Copy)]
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

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) board: u64,
    pub(super) hand: Hand,
    pub(super) next: u32,
    /// The nodes that were searched to learn the fact.
    pub(super) work: u32,
    pub(super) fact: Fact,
}

impl Entry {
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

const _: () = assert!(size_of::<Entry>() == 40);
