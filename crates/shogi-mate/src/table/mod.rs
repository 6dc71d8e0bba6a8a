//! The transposition table.
//!
//! It is a chained hash table, found by board, so that one walk meets every hand that the board
//! has been seen with. Entries are handed out in order from one block, so a small problem touches
//! little memory however large the table is. When the block is used up, a few chains at a time are
//! swept of the entries with the least work behind them: there is never a pause.
//!
//! For the sake of threads, the chains are dealt out to shards, each with its own block and lock.

mod entry;
mod heads;
mod shard;

use std::sync::{Mutex, MutexGuard, PoisonError};

use self::{
    entry::{Entry, Fact},
    heads::{END, Heads},
    shard::Shard,
};
use crate::{
    killers::Killers,
    node::Id,
    path::Path,
    value::{Disproof, Numbers, Plies, Proof, Verdict},
};

const ENTRIES_PER_CHAIN: usize = 4;
const MEGABYTES_PER_SHARD: usize = 4;
const MAX_SHARDS: usize = 64;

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

/// A lock with a cache line to itself.
#[repr(align(128))]
struct Locked(Mutex<Shard>);

impl Locked {
    #[inline(always)]
    fn lock(&self) -> MutexGuard<'_, Shard> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) struct Table {
    pub(crate) killers: Killers,
    heads: Heads,
    shards: Box<[Locked]>,
    /// Each shard's [`Shard::address`], so that a prefetch needs no lock.
    addresses: Box<[usize]>,
}

impl Table {
    pub(crate) fn new(megabytes: usize) -> Result<Self, OutOfMemory> {
        let refused = OutOfMemory { megabytes };
        let chain_bytes = size_of::<u64>() + ENTRIES_PER_CHAIN * size_of::<Entry>();
        let bytes = megabytes.max(1).checked_mul(1 << 20).ok_or(refused)?;
        // The system refuses one block that it could never fill, but not the same in parts.
        std::hint::black_box(&mut Vec::<u8>::new())
            .try_reserve_exact(bytes)
            .map_err(|_| refused)?;
        let shards = (megabytes / MEGABYTES_PER_SHARD).clamp(1, MAX_SHARDS);
        let chains = (bytes / shards / chain_bytes).min(END as usize / ENTRIES_PER_CHAIN);
        let shard = |index: usize| {
            let shard =
                Shard::new(index * chains..(index + 1) * chains, chains * ENTRIES_PER_CHAIN);
            shard.map(|shard| Locked(Mutex::new(shard))).map_err(|_| refused)
        };
        let heads = Heads::new(shards * chains).ok_or(refused)?;
        let shards: Box<[Locked]> = (0..shards).map(shard).collect::<Result<_, _>>()?;
        let addresses = shards.iter().map(|shard| shard.lock().address()).collect();
        Ok(Self { heads, shards, addresses, killers: Killers::new() })
    }

    /// Forgets everything, at once. No other thread may be using the table.
    pub(crate) fn clear(&self) {
        self.heads.clear();
        self.killers.clear();
        self.shards.iter().for_each(|shard| shard.lock().clear());
    }

    /// The shards fill evenly, so one speaks for all.
    pub(crate) fn permille_full(&self) -> u32 {
        self.shards[0].lock().permille_full()
    }

    /// Starts to fetch what a probe for `board` will need first.
    #[inline(always)]
    pub(crate) fn prefetch(&self, board: u64) {
        self.heads.prefetch(self.heads.chain_of(board));
    }

    /// Starts to fetch what that probe will need next. The first must have had time to arrive.
    #[inline(always)]
    pub(crate) fn prefetch_entry(&self, board: u64) {
        let head = self.heads.get(self.heads.chain_of(board));
        // Fetching a shard's first entry is cheaper than a branch that cannot be predicted.
        let index = if head.may_hold(board) { head.first as usize } else { 0 };
        let start = self.addresses[self.shard_index(board)] + index * size_of::<Entry>();
        for address in [start, start + size_of::<Entry>() - 1] {
            shogi_memory::prefetch(std::ptr::without_provenance::<u8>(address));
        }
    }

    /// Shards divide the range of hashes as evenly as chains do, so a chain lies in just one.
    #[inline(always)]
    fn shard_index(&self, board: u64) -> usize {
        ((u128::from(board) * self.shards.len() as u128) >> 64) as usize
    }

    #[inline(always)]
    fn shard_of(&self, board: u64) -> MutexGuard<'_, Shard> {
        self.shards[self.shard_index(board)].lock()
    }

    /// What is known about mate within `budget` plies from `id`, which follows `path`.
    #[inline(always)]
    pub(crate) fn probe(&self, id: Id, budget: Plies, path: &Path) -> Known {
        let mut proof: Option<Proof> = None;
        let (mut repetition, mut open) = (None, None);
        let mut floor = Numbers::LEAST;
        let chain = self.heads.chain_of(id.board);
        if !self.heads.get(chain).may_hold(id.board) {
            return Known::Unseen { floor };
        }
        let shard = self.shard_of(id.board);
        for entry in shard.chain(self.heads.get(chain)) {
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
    pub(crate) fn store_open(&self, id: Id, numbers: Numbers, depth: u16, work: u32) {
        self.insert(id, Fact::Open { numbers, depth }, work);
    }

    /// Records the verdict on `id`, which follows `path`.
    #[inline(always)]
    pub(crate) fn store_verdict(&self, id: Id, verdict: Verdict, path: &Path, work: u32) {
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

    fn insert(&self, id: Id, fact: Fact, work: u32) {
        let entry = Entry { board: id.board, hand: id.hand, next: END, work, fact };
        self.shard_of(id.board).insert(&self.heads, self.heads.chain_of(id.board), entry);
    }
}
