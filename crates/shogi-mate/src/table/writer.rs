//! Storing facts, and making room for them.

use std::sync::atomic::Ordering::Relaxed;

use super::{
    Locked, Table,
    entry::{DEPTH_BITS, Entry, Fact},
    slots::Slot,
    stock::Stock,
};
use crate::{
    node::Id,
    path::Path,
    value::{Disproof, Numbers, Proof, Verdict},
};

/// The unused slots that a stock takes at a time.
const BATCH: usize = 256;
const CHAINS_PER_SWEEP: usize = 256;
/// A sweep removes what is worth no more than the lowest third of this many entries.
const SAMPLES: usize = 24;

/// One thread's way to write to the table.
#[derive(Clone, Copy)]
pub(crate) struct Writer<'a> {
    pub(super) table: &'a Table,
    pub(super) stock: &'a Locked,
}

impl<'a> Writer<'a> {
    /// Records the numbers of `id`, which was searched at `depth`.
    #[inline(always)]
    pub(crate) fn store_open(self, id: Id, numbers: Numbers, depth: u16, work: u32) {
        self.insert(id, Fact::Open { numbers, depth }, work);
    }

    /// Records the verdict on `id`, which follows `path`.
    #[inline(always)]
    pub(crate) fn store_verdict(self, id: Id, verdict: Verdict, path: &Path, work: u32) {
        let (hand, fact) = match verdict {
            Verdict::Mate(Proof { hand, plies }) => (hand, Fact::Mate { plies }),
            Verdict::Escape(Disproof { hand, plies, cycle: None }) => {
                (hand, Fact::Escape { plies })
            }
            Verdict::Escape(Disproof { plies, cycle: Some(cycle), .. }) => {
                let anchor = path.signature(cycle.last).filter(|_| cycle.last >> DEPTH_BITS == 0);
                let Some(anchor) = anchor else { return };
                (id.hand, Fact::Repetition { plies, cycle, anchor })
            }
        };
        self.insert(Id { hand, ..id }, fact, work);
    }

    fn insert(self, id: Id, fact: Fact, work: u32) {
        let (table, stock) = (self.table, &mut *self.stock.lock());
        if let Some(free) = stock.take(&table.slots).or_else(|| self.restock(stock)) {
            let entry = Entry { hand: id.hand, work, fact };
            table.lock(table.heads.chain_of(id.board)).insert(id.board, entry, free, stock);
        }
    }

    /// Fills the empty `stock` with unused slots, or else with the garbage of the next few chains,
    /// and takes one. It fails only if other stocks hold all that could be freed.
    #[cold]
    fn restock(self, stock: &mut Stock) -> Option<(u32, Slot<'a>)> {
        let Table { heads, slots, dealt, swept, .. } = self.table;
        if dealt.0.load(Relaxed) < slots.len() {
            let first = dealt.0.fetch_add(BATCH, Relaxed);
            *stock = Stock::new(first as u32..(first + BATCH).min(slots.len()) as u32);
        }
        let stride = slots.len() / SAMPLES;
        for _ in 0..heads.len() / CHAINS_PER_SWEEP {
            if let Some(free) = stock.take(slots) {
                return Some(free);
            }
            let first = swept.0.fetch_add(CHAINS_PER_SWEEP, Relaxed) % heads.len();
            // Without the locks a sample may be stale, which only moves the threshold.
            let mut sample: [u32; SAMPLES] = std::array::from_fn(|n| {
                slots
                    .get((n * stride + first % stride) as u32)
                    .map_or(0, |slot| slot.entry().worth())
            });
            let threshold = *sample.select_nth_unstable(SAMPLES / 3).1;
            for chain in first..first + CHAINS_PER_SWEEP {
                self.table.lock(chain % heads.len()).sweep(threshold, stock);
            }
        }
        None
    }
}
