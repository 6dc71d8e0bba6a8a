//! The transposition table.
//!
//! It is a chained hash table, found by board, so that one walk meets every hand that the board
//! has been seen with. Entries are handed out in order from one block, so a small problem touches
//! little memory however large the table is. When the block is used up, a few chains at a time are
//! swept of the entries with the least work behind them: there is never a pause.

mod entry;

use self::entry::{Entry, Fact};
use crate::{
    node::Id,
    path::Path,
    value::{Disproof, Numbers, Plies, Proof, Verdict},
};

const ENTRIES_PER_CHAIN: usize = 4;
const CHAINS_PER_SWEEP: usize = 256;
/// A sweep removes what is worth no more than the lowest third of this many entries.
const SAMPLES: usize = 24;
/// The index that ends a chain.
const END: u32 = u32::MAX;

/// The system refused the memory for the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot allocate {megabytes} MB for the mate solver's table")]
pub struct OutOfMemory {
    megabytes: usize,
}

/// What the table knows about a node.
pub(crate) enum Known {
    Settled(Verdict),
    /// It has been searched, at `depth` plies from the root or more.
    Open {
        numbers: Numbers,
        depth: u16,
    },
    /// It has not been searched, but other hands show that its numbers are at least these.
    Unseen {
        floor: Numbers,
    },
}

/// The start of a chain.
#[derive(Clone, Copy)]
struct Head {
    first: u32,
    /// A Bloom filter of the chain's boards, which saves most misses the walk.
    filter: u16,
}

impl Head {
    const EMPTY: Self = Self { first: END, filter: 0 };
}

#[inline(always)]
fn filter_bits(board: u64) -> u16 {
    1 << (board & 15) | 1 << (board >> 4 & 15)
}

pub(crate) struct Table {
    /// Each [`Head`] packed with the epoch that wrote it. Those of other epochs are empty.
    heads: Box<[u64]>,
    epoch: u16,
    entries: Vec<Entry>,
    capacity: usize,
    /// The chain of removed entries.
    free: u32,
    used: usize,
    next_sweep: usize,
}

impl Table {
    pub(crate) fn new(megabytes: usize) -> Result<Self, OutOfMemory> {
        let chain_bytes = size_of::<u64>() + ENTRIES_PER_CHAIN * size_of::<Entry>();
        let bytes = megabytes.max(1).checked_mul(1 << 20).ok_or(OutOfMemory { megabytes })?;
        let chains = (bytes / chain_bytes).min(END as usize / ENTRIES_PER_CHAIN);
        let capacity = chains * ENTRIES_PER_CHAIN;
        let mut entries = Vec::new();
        entries.try_reserve_exact(capacity).map_err(|_| OutOfMemory { megabytes })?;
        let heads =
            bytemuck::try_zeroed_slice_box(chains).map_err(|()| OutOfMemory { megabytes })?;
        Ok(Self { heads, epoch: 1, entries, capacity, free: END, used: 0, next_sweep: 0 })
    }

    /// Forgets everything, in constant time but for once in 65,535 calls.
    pub(crate) fn clear(&mut self) {
        self.epoch = self.epoch.checked_add(1).unwrap_or_else(|| {
            self.heads.fill(0);
            1
        });
        self.entries.clear();
        (self.free, self.used, self.next_sweep) = (END, 0, 0);
    }

    pub(crate) fn permille_full(&self) -> u32 {
        (self.used as u64 * 1000 / self.capacity as u64) as u32
    }

    /// Whether anything may be known about `board`. Asking this of several boards in a row lets
    /// their cache misses overlap.
    #[inline(always)]
    pub(crate) fn may_hold(&self, board: u64) -> bool {
        filter_bits(board) & !self.head(self.chain_of(board)).filter == 0
    }

    /// What is known about mate within `budget` plies from `id`, which follows `path`.
    #[inline(always)]
    pub(crate) fn probe(&self, id: Id, budget: Plies, path: &Path) -> Known {
        let mut proof: Option<Proof> = None;
        let (mut repetition, mut open) = (None, None);
        let mut floor = Numbers::LEAST;
        let mut next = self.head(self.chain_of(id.board)).first;
        while let Some(entry) = self.entries.get(next as usize) {
            next = entry.next;
            if entry.board != id.board {
                continue;
            }
            let hand = entry.hand;
            let (richer, poorer) = (id.hand.dominates(hand), hand.dominates(id.hand));
            match entry.fact {
                Fact::Mate { plies } => {
                    if richer && plies <= proof.map_or(budget, |proof| proof.plies) {
                        proof = Some(Proof { hand, plies });
                    }
                }
                Fact::Escape { plies } => {
                    if poorer && plies > budget {
                        return Known::Settled(Verdict::Escape(Disproof {
                            hand,
                            plies,
                            cycle: None,
                        }));
                    }
                }
                Fact::Repetition { plies, cycle, anchor } => {
                    if poorer && plies > budget && path.signature(cycle.last) == Some(anchor) {
                        // Which larger hands would repeat as well is not recorded.
                        repetition = Some(Disproof { hand: id.hand, plies, cycle: Some(cycle) });
                    }
                }
                Fact::Open { numbers, depth } if hand == id.hand => open = Some((numbers, depth)),
                // Fewer pieces cannot make a proof easier, nor more a disproof. Entries from nearer
                // the root are left out, because their numbers may include this node's own.
                Fact::Open { numbers, depth } if depth >= path.len() => {
                    if poorer {
                        floor.proof = floor.proof.max(numbers.proof);
                    } else if richer {
                        floor.disproof = floor.disproof.max(numbers.disproof);
                    }
                }
                Fact::Open { .. } => {}
            }
        }
        match (proof, repetition, open) {
            (Some(proof), ..) => Known::Settled(Verdict::Mate(proof)),
            (_, Some(disproof), _) => Known::Settled(Verdict::Escape(disproof)),
            (.., Some((numbers, depth))) => Known::Open { numbers: numbers.at_least(floor), depth },
            _ => Known::Unseen { floor },
        }
    }

    /// Records the numbers of `id`, which was searched at `depth`.
    #[inline(always)]
    pub(crate) fn store_open(&mut self, id: Id, numbers: Numbers, depth: u16, work: u32) {
        self.insert(id, Fact::Open { numbers, depth }, work);
    }

    /// Records the verdict on `id`, which follows `path`.
    #[inline(always)]
    pub(crate) fn store_verdict(&mut self, id: Id, verdict: Verdict, path: &Path, work: u32) {
        let (hand, fact) = match verdict {
            Verdict::Mate(Proof { hand, plies }) => (hand, Fact::Mate { plies }),
            Verdict::Escape(Disproof { hand, plies, cycle: None }) => {
                (hand, Fact::Escape { plies })
            }
            Verdict::Escape(Disproof { plies, cycle: Some(cycle), .. }) => {
                let Some(anchor) = path.signature(cycle.last) else { return };
                (id.hand, Fact::Repetition { plies, cycle, anchor })
            }
        };
        self.insert(Id { hand, ..id }, fact, work);
    }

    fn insert(&mut self, id: Id, fact: Fact, work: u32) {
        while self.used == self.capacity {
            self.sweep();
        }
        let mut new = Entry { board: id.board, hand: id.hand, next: END, work, fact };
        let chain = self.chain_of(id.board);
        let mut head = self.head(chain);
        if self.may_hold(id.board) {
            head = self.remove_from(chain, |old| {
                let superseded = old.board == new.board && new.supersedes(old);
                if superseded {
                    new.work = new.work.max(work.saturating_add(old.work));
                    if let (Fact::Open { depth, .. }, Fact::Open { depth: least, .. }) =
                        (&mut new.fact, old.fact)
                    {
                        *depth = least.min(*depth);
                    }
                }
                superseded
            });
        }
        new.next = head.first;
        let first = self.allocate(new);
        self.set_head(chain, Head { first, filter: head.filter | filter_bits(id.board) });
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

    /// Frees the entries of `chain` that `unwanted` picks, and gives the head it should now have.
    #[inline(always)]
    fn remove_from(&mut self, chain: usize, mut unwanted: impl FnMut(&Entry) -> bool) -> Head {
        let mut head = Head::EMPTY;
        let (mut kept, mut index) = (END, self.head(chain).first);
        while let Some(entry) = self.entries.get_mut(index as usize) {
            let next = entry.next;
            if unwanted(entry) {
                entry.next = std::mem::replace(&mut self.free, index);
                self.used -= 1;
                if let Some(kept) = self.entries.get_mut(kept as usize) {
                    kept.next = next;
                }
            } else {
                head.filter |= filter_bits(entry.board);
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
    fn sweep(&mut self) {
        let stride = self.capacity / SAMPLES;
        let mut sample: [u32; SAMPLES] =
            std::array::from_fn(|n| self.entries[n * stride + self.next_sweep % stride].worth());
        let threshold = *sample.select_nth_unstable(SAMPLES / 3).1;
        for _ in 0..CHAINS_PER_SWEEP {
            let head = self.remove_from(self.next_sweep, |entry| entry.worth() <= threshold);
            self.set_head(self.next_sweep, head);
            self.next_sweep = (self.next_sweep + 1) % self.heads.len();
        }
    }

    #[inline(always)]
    fn chain_of(&self, board: u64) -> usize {
        ((u128::from(board) * self.heads.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn head(&self, chain: usize) -> Head {
        let packed = self.heads[chain];
        let head = Head { first: packed as u32, filter: (packed >> 32) as u16 };
        if (packed >> 48) as u16 == self.epoch { head } else { Head::EMPTY }
    }

    #[inline(always)]
    fn set_head(&mut self, chain: usize, head: Head) {
        self.heads[chain] =
            u64::from(self.epoch) << 48 | u64::from(head.filter) << 32 | u64::from(head.first);
    }
}
