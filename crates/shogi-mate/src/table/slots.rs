//! The memory that entries lie in.
//!
//! Its words are atomic only so that threads may share it. A slot is read and written under the
//! lock of the chain, or of the stock, that holds it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use shogi_core::Hand;

use super::entry::Entry;

/// The index that ends a chain. There are fewer slots than this.
pub(super) const END: u32 = u32::MAX >> 1;

const WORDS: usize = 4;
/// An easy problem gets no further, and so never waits for the system to clear a huge page.
const SLOTS_ON_SMALL_PAGES: usize = 1 << 16;

/// Where a chain goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Link {
    pub(super) next: u32,
    /// Whether the entry there has the same board. Knowing that it has not saves a cache miss.
    pub(super) same_board: bool,
}

/// The board, then the hand and the link, then the rest of the entry.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a>(&'a [AtomicU64; WORDS]);

impl Slot<'_> {
    pub(super) const BYTES: usize = size_of::<[AtomicU64; WORDS]>();

    #[inline(always)]
    pub(super) fn board(self) -> u64 {
        self.0[0].load(Relaxed)
    }

    #[inline(always)]
    pub(super) fn entry(self) -> Entry {
        let hand = Hand::from_bits(self.0[1].load(Relaxed) as u32).unwrap_or_default();
        Entry::unpack(hand, [self.0[2].load(Relaxed), self.0[3].load(Relaxed)])
    }

    #[inline(always)]
    pub(super) fn link(self) -> Link {
        let word = self.0[1].load(Relaxed);
        Link { next: (word >> 32) as u32 & END, same_board: word >> 63 == 1 }
    }

    /// Keeps the link.
    #[inline(always)]
    pub(super) fn set_entry(self, board: u64, entry: Entry) {
        let [first, second] = entry.pack();
        let linked = self.0[1].load(Relaxed) >> 32 << 32 | u64::from(entry.hand.to_bits());
        for (word, value) in self.0.iter().zip([board, linked, first, second]) {
            word.store(value, Relaxed);
        }
    }

    #[inline(always)]
    pub(super) fn set_link(self, link: Link) {
        let hand = u64::from(self.0[1].load(Relaxed) as u32);
        self.0[1]
            .store(u64::from(link.same_board) << 63 | u64::from(link.next) << 32 | hand, Relaxed);
    }
}

pub(super) struct Slots {
    words: Box<[AtomicU64]>,
    /// The words before the first slot. With them, no slot lies across two cache lines.
    skipped: usize,
}

impl Slots {
    pub(super) fn new(count: usize) -> Option<Self> {
        let mut words = shogi_memory::zeroed_words(count * WORDS + WORDS - 1)?;
        if let Some(rest) = words.get_mut(SLOTS_ON_SMALL_PAGES * WORDS..) {
            shogi_memory::ask_for_huge_pages(rest);
        }
        let skipped = words.as_ptr().addr().wrapping_neg() % Slot::BYTES / size_of::<AtomicU64>();
        Some(Self { words, skipped })
    }

    pub(super) fn len(&self) -> usize {
        self.words.len() / WORDS
    }

    /// There is none at [`END`].
    #[inline(always)]
    pub(super) fn get(&self, index: u32) -> Option<Slot<'_>> {
        self.words.get(self.skipped + index as usize * WORDS..)?.first_chunk().map(Slot)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, index: u32) {
        shogi_memory::prefetch(
            self.words.as_ptr().wrapping_add(self.skipped + index as usize * WORDS),
        );
    }
}
