//! The starts of the table's chains.

use std::sync::atomic::{
    AtomicU16, AtomicU64,
    Ordering::{Acquire, Relaxed, Release},
};

use super::slots::END;

/// The bit above a head's index. A lock there is in a cache line that the thread has fetched
/// anyway, where locks of their own would go to and fro between the cores.
const LOCKED: u64 = 1 << 31;

/// The first few hundred nodes touch every huge page, and the system must clear each one then. Past
/// this size, that would delay the answer to an easy problem.
const MOST_HUGE_BYTES: usize = 128 << 20;

#[derive(Clone, Copy)]
pub(super) struct Head {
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

/// A head is written, and its chain followed, only under its lock. Read without that, it is a hint.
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

    pub(super) fn len(&self) -> usize {
        self.words.len()
    }

    #[inline(always)]
    pub(super) fn peek(&self, chain: usize) -> Head {
        unpack(self.words[chain].load(Relaxed), self.epoch.load(Relaxed))
    }

    #[inline(always)]
    pub(super) fn lock(&self, chain: usize) -> HeadGuard<'_> {
        let (word, epoch) = (&self.words[chain], self.epoch.load(Relaxed));
        loop {
            let packed = word.load(Relaxed) & !LOCKED;
            if word.compare_exchange_weak(packed, packed | LOCKED, Acquire, Relaxed).is_ok() {
                return HeadGuard { head: unpack(packed, epoch), word, epoch };
            }
            // The holder may be waiting for this very core.
            std::thread::yield_now();
        }
    }
}

#[inline(always)]
fn unpack(packed: u64, epoch: u16) -> Head {
    let head = Head { first: packed as u32 & END, filter: (packed >> 32) as u16 };
    if (packed >> 48) as u16 == epoch { head } else { Head::EMPTY }
}

/// The lock of one chain. Dropping it writes `head` back.
pub(super) struct HeadGuard<'a> {
    pub(super) head: Head,
    word: &'a AtomicU64,
    epoch: u16,
}

impl Drop for HeadGuard<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        let Head { first, filter } = self.head;
        let packed = u64::from(self.epoch) << 48 | u64::from(filter) << 32 | u64::from(first);
        self.word.store(packed, Release);
    }
}
