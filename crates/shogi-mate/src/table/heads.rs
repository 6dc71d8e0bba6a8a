//! The starts of the table's chains.

use std::sync::atomic::{AtomicU16, AtomicU64, Ordering::Relaxed};

/// The index that ends a chain.
pub(super) const END: u32 = u32::MAX;

/// The first few hundred nodes touch every huge page, and the system must clear each one then. Past
/// this size, that would delay the answer to an easy problem.
const MOST_HUGE_BYTES: usize = 128 << 20;

#[derive(Clone, Copy)]
pub(super) struct Head {
    /// An index into the chain's shard.
    pub(super) first: u32,
    /// A Bloom filter of the chain's boards, which saves most misses the lock and the walk.
    pub(super) filter: u16,
}

impl Head {
    pub(super) const EMPTY: Self = Self { first: END, filter: 0 };

    #[inline(always)]
    pub(super) fn with(self, board: u64) -> Self {
        Self { filter: self.filter | 1 << (board & 15) | 1 << (board >> 4 & 15), ..self }
    }

    #[inline(always)]
    pub(super) fn may_hold(self, board: u64) -> bool {
        self.with(board).filter == self.filter
    }
}

/// A head is written, and its chain followed, only under its shard's lock. Read without that, its
/// filter is a hint.
pub(super) struct Heads {
    /// Each [`Head`] packed with the epoch that wrote it. Those of other epochs are empty.
    words: Box<[AtomicU64]>,
    epoch: AtomicU16,
}

impl Heads {
    pub(super) fn new(chains: usize) -> Option<Self> {
        let mut words = shogi_memory::zeroed_words(chains)?;
        if size_of_val(&*words) <= MOST_HUGE_BYTES {
            shogi_memory::ask_for_huge_pages(&mut words);
        }
        Some(Self { words, epoch: AtomicU16::new(1) })
    }

    /// Empties every chain, in constant time but for once in 65,535 calls.
    pub(super) fn clear(&self) {
        let epoch = self.epoch.load(Relaxed).checked_add(1).unwrap_or_else(|| {
            self.words.iter().for_each(|word| word.store(0, Relaxed));
            1
        });
        self.epoch.store(epoch, Relaxed);
    }

    #[inline(always)]
    pub(super) fn chain_of(&self, board: u64) -> usize {
        ((u128::from(board) * self.words.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, chain: usize) {
        shogi_memory::prefetch(&self.words[chain]);
    }

    #[inline(always)]
    pub(super) fn get(&self, chain: usize) -> Head {
        let packed = self.words[chain].load(Relaxed);
        let head = Head { first: packed as u32, filter: (packed >> 32) as u16 };
        if (packed >> 48) as u16 == self.epoch.load(Relaxed) { head } else { Head::EMPTY }
    }

    #[inline(always)]
    pub(super) fn set(&self, chain: usize, head: Head) {
        let epoch = u64::from(self.epoch.load(Relaxed));
        let packed = epoch << 48 | u64::from(head.filter) << 32 | u64::from(head.first);
        self.words[chain].store(packed, Relaxed);
    }
}
