//! The entries of a share of the table's chains, which one thread at a time may use.

use std::collections::TryReserveError;

use super::{
    entry::Entry,
    heads::{END, Head, Heads},
};

const CHAINS_PER_SWEEP: usize = 256;
/// A sweep removes what is worth no more than the lowest third of this many entries.
const SAMPLES: usize = 24;
/// An easy problem gets no further, and so never waits for the system to clear a huge page.
const ENTRIES_ON_SMALL_PAGES: usize = 4096;

pub(super) struct Shard {
    entries: Vec<Entry>,
    capacity: usize,
    /// The chain of removed entries.
    free: u32,
    used: usize,
    /// The chains that are this shard's.
    chains: std::ops::Range<usize>,
    next_sweep: usize,
}

impl Shard {
    pub(super) fn new(
        chains: std::ops::Range<usize>,
        capacity: usize,
    ) -> Result<Self, TryReserveError> {
        let mut entries = Vec::new();
        entries.try_reserve_exact(capacity)?;
        if let Some(rest) = entries.spare_capacity_mut().get_mut(ENTRIES_ON_SMALL_PAGES..) {
            shogi_memory::ask_for_huge_pages(rest);
        }
        Ok(Self { entries, capacity, free: END, used: 0, chains, next_sweep: 0 })
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        (self.free, self.used, self.next_sweep) = (END, 0, 0);
    }

    /// Where the entries lie. The block never moves.
    pub(super) fn address(&self) -> usize {
        self.entries.as_ptr().addr()
    }

    pub(super) fn permille_full(&self) -> u32 {
        (self.used as u64 * 1000 / self.capacity as u64) as u32
    }

    /// The entries of the chain that starts at `head`.
    #[inline(always)]
    pub(super) fn chain(&self, head: Head) -> impl Iterator<Item = &Entry> {
        let mut next = head.first;
        std::iter::from_fn(move || {
            self.entries.get(next as usize).inspect(|entry| next = entry.next)
        })
    }

    /// Adds `new` to `chain`, in place of the entries that it makes useless.
    pub(super) fn insert(&mut self, heads: &Heads, chain: usize, mut new: Entry) {
        while self.used == self.capacity {
            self.sweep(heads);
        }
        let mut head = heads.get(chain);
        if head.may_hold(new.board) {
            let work = new.work;
            head = self.remove_from(head, |old| {
                let superseded = old.board == new.board && new.supersedes(old);
                if superseded {
                    new.inherit(old, work);
                }
                superseded
            });
        }
        new.next = head.first;
        heads.set(chain, Head { first: self.allocate(new), ..head.with(new.board) });
    }

    #[inline(always)]
    fn allocate(&mut self, entry: Entry) -> u32 {
        self.used += 1;
        let index = self.free;
        let Some(slot) = self.entries.get_mut(index as usize) else {
            self.entries.push(entry);
            return self.entries.len() as u32 - 1;
        };
        self.free = std::mem::replace(slot, entry).next;
        index
    }

    /// Frees the entries of a chain that `unwanted` picks, and gives the head it should now have.
    #[inline(always)]
    fn remove_from(&mut self, old: Head, mut unwanted: impl FnMut(&Entry) -> bool) -> Head {
        let mut head = Head::EMPTY;
        let (mut kept, mut index) = (END, old.first);
        while let Some(entry) = self.entries.get_mut(index as usize) {
            let next = entry.next;
            if unwanted(entry) {
                entry.next = std::mem::replace(&mut self.free, index);
                self.used -= 1;
                if let Some(kept) = self.entries.get_mut(kept as usize) {
                    kept.next = next;
                }
            } else {
                head = head.with(entry.board);
                if kept == END {
                    head.first = index;
                }
                kept = index;
            }
            index = next;
        }
        head
    }

    /// Collects the garbage of the next few chains. Every entry must be in use.
    #[cold]
    fn sweep(&mut self, heads: &Heads) {
        let stride = self.capacity / SAMPLES;
        let mut sample: [u32; SAMPLES] =
            std::array::from_fn(|n| self.entries[n * stride + self.next_sweep % stride].worth());
        let threshold = *sample.select_nth_unstable(SAMPLES / 3).1;
        for _ in 0..CHAINS_PER_SWEEP {
            let chain = self.chains.start + self.next_sweep;
            heads
                .set(chain, self.remove_from(heads.get(chain), |entry| entry.worth() <= threshold));
            self.next_sweep = (self.next_sweep + 1) % self.chains.len();
        }
    }
}
