//! The transposition table.
//!
//! It is a chained hash table, found by board, so that one walk meets every hand that the board
//! has been seen with. Entries are handed out in order from one block, so a small problem touches
//! little memory however large the table is. When the block is used up, a few chains at a time are
//! swept of the entries with the least work behind them: there is never a pause.
//!
//! Threads share as few cache lines as they can: each chain has its own lock, and each thread its
//! own stock of free slots.

mod chain;
mod entry;
mod heads;
mod slots;
mod stock;
mod writer;

use std::sync::{
    Mutex, MutexGuard, PoisonError,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

pub(crate) use self::writer::Writer;
use self::{
    chain::Chain,
    entry::Fact,
    heads::Heads,
    slots::{END, Slot, Slots},
    stock::Stock,
};
use crate::{
    killers::Killers,
    node::Id,
    path::Path,
    value::{Disproof, Numbers, Plies, Proof, Verdict},
};

const ENTRIES_PER_CHAIN: usize = 4;
/// A small table has one stock a megabyte, as more would hold much of it.
const MAX_STOCKS: usize = 256;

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

/// A stock with a cache line to itself.
#[repr(align(128))]
struct Locked(Mutex<Stock>);

impl Locked {
    #[inline(always)]
    fn lock(&self) -> MutexGuard<'_, Stock> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A count that all threads change, kept out of the cache lines that they only read.
#[derive(Default)]
#[repr(align(128))]
struct Counter(AtomicUsize);

pub(crate) struct Table {
    pub(crate) killers: Killers,
    heads: Heads,
    slots: Slots,
    stocks: Box<[Locked]>,
    /// The slots that stocks have asked for. Those from here on have never been used.
    dealt: Counter,
    /// The chains that have been swept, round and round.
    swept: Counter,
}

impl Table {
    pub(crate) fn new(megabytes: usize) -> Result<Self, OutOfMemory> {
        let refused = OutOfMemory { megabytes };
        let chain_bytes = size_of::<u64>() + ENTRIES_PER_CHAIN * Slot::BYTES;
        let bytes = megabytes.max(1).checked_mul(1 << 20).ok_or(refused)?;
        let chains = (bytes / chain_bytes).min(END as usize / ENTRIES_PER_CHAIN);
        let stocks = megabytes.clamp(1, MAX_STOCKS);
        Ok(Self {
            killers: Killers::new(),
            slots: Slots::new(chains * ENTRIES_PER_CHAIN).ok_or(refused)?,
            heads: Heads::new(chains).ok_or(refused)?,
            stocks: (0..stocks).map(|_| Locked(Mutex::new(Stock::new(0..0)))).collect(),
            dealt: Counter::default(),
            swept: Counter::default(),
        })
    }

    /// Forgets everything, at once. No other thread may be using the table.
    pub(crate) fn clear(&self) {
        self.heads.clear();
        self.killers.clear();
        self.stocks.iter().for_each(|stock| *stock.lock() = Stock::new(0..0));
        self.dealt.0.store(0, Relaxed);
        self.swept.0.store(0, Relaxed);
    }

    pub(crate) fn permille_full(&self) -> u32 {
        (self.dealt.0.load(Relaxed).min(self.slots.len()) as u64 * 1000 / self.slots.len() as u64)
            as u32
    }

    /// Starts to fetch what a probe for `board` will need first.
    #[inline(always)]
    pub(crate) fn prefetch(&self, board: u64) {
        self.heads.prefetch(self.heads.chain_of(board));
    }

    /// Starts to fetch what that probe will need next. The first must have had time to arrive.
    #[inline(always)]
    pub(crate) fn prefetch_entry(&self, board: u64) {
        let head = self.heads.peek(self.heads.chain_of(board));
        // Fetching the first slot is cheaper than a branch that cannot be predicted.
        self.slots.prefetch(if head.may_hold(board) { head.first } else { 0 });
    }

    #[inline(always)]
    fn lock(&self, chain: usize) -> Chain<'_> {
        Chain { guard: self.heads.lock(chain), slots: &self.slots }
    }

    /// What is known about mate within `budget` plies from `id`, which follows `path`.
    #[inline(always)]
    pub(crate) fn probe(&self, id: Id, budget: Plies, path: &Path) -> Known {
        let mut proof: Option<Proof> = None;
        let (mut repetition, mut open) = (None, None);
        let mut floor = Numbers::LEAST;
        let chain = self.heads.chain_of(id.board);
        if !self.heads.peek(chain).may_hold(id.board) {
            return Known::Unseen { floor };
        }
        for entry in self.lock(chain).entries(id.board) {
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

    pub(crate) fn writer(&self, thread: usize) -> Writer<'_> {
        Writer { table: self, stock: &self.stocks[thread % self.stocks.len()] }
    }
}
