//! The transposition table: what all threads have learnt about positions, without locks.
//!
//! An entry is one atomic word, so it cannot tear. The tags that say which position each entry of
//! a cluster belongs to share a fourth word, and a tag is XOR-ed with a fold of its entry. If two
//! threads write at once and a tag ends up beside the wrong entry, it no longer matches. About one
//! probe in 700,000 still finds another position's entry, so a stored move is checked before use.

use std::{
    collections::TryReserveError,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use shogi_core::{Key, Move};

use crate::{Ply, Score, memory, threads::Threads};

/// How a score relates to the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    /// No search has finished: the entry only saves an evaluation.
    None = 0,
    /// The true score is no higher.
    Upper = 1,
    /// The true score is no lower.
    Lower = 2,
    Exact = 3,
}

impl Bound {
    #[inline(always)]
    pub(crate) fn is_lower(self) -> bool {
        self as u8 & Self::Lower as u8 != 0
    }

    #[inline(always)]
    pub(crate) fn is_upper(self) -> bool {
        self as u8 & Self::Upper as u8 != 0
    }
}

/// What is known about one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// The best move found. It may be illegal.
    pub(crate) mv: Option<Move>,
    pub(crate) score: Score,
    pub(crate) bound: Bound,
    /// The network's own score, uncorrected. There is none in check.
    pub(crate) evaluation: Option<Score>,
    /// Zero for the quiescence search.
    pub(crate) depth: i32,
    /// Whether the position has been on a principal variation.
    pub(crate) was_pv: bool,
}

impl Entry {
    /// What a miss amounts to.
    pub(crate) const UNKNOWN: Self = Self {
        mv: None,
        score: Score::INFINITE,
        bound: Bound::None,
        evaluation: None,
        depth: -1,
        was_pv: false,
    };

    /// Whether the entry shows on which side of `threshold` the true score is.
    #[inline(always)]
    pub(crate) fn settles(&self, threshold: Score) -> bool {
        if self.score >= threshold { self.bound.is_lower() } else { self.bound.is_upper() }
    }
}

/// An entry in 64 bits. From the lowest: move 16, score 16, evaluation 16, depth 8, bound 2,
/// principal variation 1, age 5. Depth is stored plus two, so that only an empty word has zero.
#[derive(Clone, Copy)]
struct Packed(u64);

const AGES: u8 = 32;
const DEPTH_OFFSET: i32 = 2;
const NO_EVALUATION: i16 = i16::MIN;
const TAG_BITS: usize = 21;
const TAG_MASK: u64 = (1 << TAG_BITS) - 1;

impl Packed {
    #[inline(always)]
    fn new(entry: Entry, ply: Ply, age: u8) -> Self {
        let evaluation = entry.evaluation.map_or(NO_EVALUATION, |score| score.value() as i16);
        Self(
            u64::from(entry.mv.map_or(0, Move::to_bits))
                | u64::from(entry.score.to_stored(ply) as u16) << 16
                | u64::from(evaluation as u16) << 32
                | ((entry.depth + DEPTH_OFFSET).min(255) as u64) << 48
                | (entry.bound as u64) << 56
                | u64::from(entry.was_pv) << 58
                | u64::from(age) << 59,
        )
    }

    #[inline(always)]
    fn unpack(self, ply: Ply) -> Entry {
        let evaluation = (self.0 >> 32) as i16;
        Entry {
            mv: Move::from_bits(self.0 as u16),
            score: Score::from_stored((self.0 >> 16) as i16, ply),
            evaluation: (evaluation != NO_EVALUATION)
                .then_some(Score::default() + evaluation.into()),
            depth: self.depth(),
            bound: self.bound(),
            was_pv: self.was_pv(),
        }
    }

    #[inline(always)]
    fn bound(self) -> Bound {
        match self.0 >> 56 & 3 {
            0 => Bound::None,
            1 => Bound::Upper,
            2 => Bound::Lower,
            _ => Bound::Exact,
        }
    }

    #[inline(always)]
    fn was_pv(self) -> bool {
        self.0 >> 58 & 1 != 0
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    fn depth(self) -> i32 {
        i32::from((self.0 >> 48) as u8) - DEPTH_OFFSET
    }

    /// How many searches ago the entry was written.
    #[inline(always)]
    fn staleness(self, age: u8) -> i32 {
        i32::from(age.wrapping_sub((self.0 >> 59) as u8) % AGES)
    }

    #[inline(always)]
    fn tag(self, key: u64) -> u64 {
        (key ^ self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - TAG_BITS)) & TAG_MASK
    }
}

#[derive(Default)]
#[repr(align(32))]
struct Cluster {
    entries: [AtomicU64; 3],
    tags: AtomicU64,
}

const _: () = assert!(size_of::<Cluster>() == 32);

impl Cluster {
    /// The entries, and the place of the one for `key`.
    #[inline(always)]
    fn read(&self, key: u64) -> ([Packed; 3], Option<usize>) {
        let tags = self.tags.load(Relaxed);
        let entries = [0, 1, 2].map(|place| Packed(self.entries[place].load(Relaxed)));
        let matches =
            |place: usize| entries[place].tag(key) == tags >> (TAG_BITS * place) & TAG_MASK;
        // All three are compared at once, because which one matches cannot be predicted.
        let found = u32::from(matches(0)) | u32::from(matches(1)) << 1 | u32::from(matches(2)) << 2;
        (entries, (found != 0).then_some(found.trailing_zeros() as usize))
    }
}

pub(crate) struct Table {
    clusters: memory::Shared<Cluster>,
    age: u8,
    /// Mixed into every tag. Once it changes, no entry matches its position any more.
    salt: u64,
}

impl Table {
    pub(crate) fn new(megabytes: usize, threads: &Threads) -> Result<Self, TryReserveError> {
        let length = megabytes.max(1).saturating_mul((1 << 20) / size_of::<Cluster>());
        let clusters = memory::allocate_on(threads, length, Cluster::default)?;
        Ok(Self { clusters, age: 0, salt: 0 })
    }

    pub(crate) fn clear(&mut self, threads: &Threads) {
        threads.fill(&mut self.clusters, Cluster::default);
        (self.age, self.salt) = (0, 0);
    }

    /// Loses every entry without touching one. They keep their places until they are replaced, so
    /// later searches are not quite those of a cleared table.
    pub(crate) fn invalidate(&mut self) {
        self.salt = (self.salt + 1) & TAG_MASK;
        self.age = (self.age + AGES / 4) % AGES;
    }

    /// Makes everything now in the table a little more likely to be replaced.
    pub(crate) fn start_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// The index comes from the key's high bits and the tag from its low ones.
    #[inline(always)]
    fn cluster(&self, key: u64) -> &Cluster {
        &self.clusters[((u128::from(key) * self.clusters.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: Key) {
        shogi_memory::prefetch(self.cluster(key.full()));
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: Key, ply: Ply) -> Option<Entry> {
        let (entries, place) = self.cluster(key.full()).read(key.full() ^ self.salt);
        let packed = entries[place?];
        (!packed.is_empty()).then(|| packed.unpack(ply))
    }

    /// The entry is packed by the caller, which knows most of its fields as constants.
    #[inline(always)]
    pub(crate) fn store(&self, key: Key, ply: Ply, entry: Entry) {
        self.store_packed(key.full(), Packed::new(entry, ply, self.age));
    }

    #[inline(never)]
    fn store_packed(&self, key: u64, mut packed: Packed) {
        let cluster = self.cluster(key);
        let key = key ^ self.salt;
        let (entries, place) = cluster.read(key);
        let place = if let Some(place) = place {
            let old = entries[place];
            let much_deeper = old.depth() >= packed.depth() + 4 + 2 * i32::from(packed.was_pv());
            // Even when the old result is kept, a new move is; and a fail low, which has no move of
            // its own, keeps the old one.
            let mv = if packed.0 as u16 == 0 { old.0 as u16 } else { packed.0 as u16 };
            if much_deeper && packed.bound() != Bound::Exact && old.staleness(self.age) == 0 {
                packed = old;
            }
            packed.0 = packed.0 & !0xffff | u64::from(mv);
            place
        } else {
            let worth = |place: usize| {
                (entries[place].depth() - 8 * entries[place].staleness(self.age)) << 2
                    | place as i32
            };
            (worth(0).min(worth(1)).min(worth(2)) & 3) as usize
        };
        let shift = TAG_BITS * place;
        let other_tags = cluster.tags.load(Relaxed) & !(TAG_MASK << shift);
        cluster.entries[place].store(packed.0, Relaxed);
        cluster.tags.store(other_tags | packed.tag(key) << shift, Relaxed);
    }

    /// The thousandths of a sample of entries that this search has written.
    pub(crate) fn fullness(&self) -> u32 {
        let sample = self.clusters.iter().flat_map(|cluster| &cluster.entries).take(1000);
        let entries = sample.map(|entry| Packed(entry.load(Relaxed)));
        entries.filter(|entry| !entry.is_empty() && entry.staleness(self.age) == 0).count() as u32
    }
}

#[cfg(test)]
mod tests {
    use shogi_core::Position;

    use super::*;

    fn table() -> Table {
        Table::new(1, &Threads::default()).unwrap()
    }

    /// A table in which all positions compete for three places, and four positions.
    fn one_cluster() -> (Table, [Key; 4]) {
        let start = Position::start();
        let moves = start.legal_moves();
        let table =
            Table { clusters: memory::Shared::Heap(Box::new([Cluster::default()])), ..table() };
        (table, std::array::from_fn(|index| start.key_after(moves[index])))
    }

    fn depths(table: &Table, keys: [Key; 4]) -> [Option<i32>; 4] {
        keys.map(|key| table.probe(key, 0).map(|entry| entry.depth))
    }

    fn entry(depth: i32) -> Entry {
        Entry {
            mv: "7g7f".parse().ok(),
            score: Score::mate_at(9),
            bound: Bound::Lower,
            evaluation: Some(Score::from_evaluation(-321)),
            depth,
            was_pv: true,
        }
    }

    #[test]
    fn an_entry_comes_back_whole_until_cleared() {
        let (mut table, key) = (table(), Position::start().key());
        assert_eq!(table.probe(key, 3), None);
        table.store(key, 3, entry(12));
        assert_eq!(table.probe(key, 3), Some(entry(12)));
        table.clear(&Threads::default());
        assert_eq!(table.probe(key, 3), None);
    }

    #[test]
    fn a_fail_low_keeps_the_move_and_a_shallow_result_keeps_the_deep_one() {
        let (table, key) = (table(), Position::start().key());
        table.store(key, 0, entry(12));
        table.store(key, 0, Entry { mv: None, ..entry(13) });
        assert_eq!(table.probe(key, 0), Some(entry(13)));
        table.store(key, 0, entry(2));
        assert_eq!(table.probe(key, 0), Some(entry(13)));
    }

    #[test]
    fn an_entry_beside_another_entrys_tag_is_a_miss() {
        let (table, key) = (table(), Position::start().key());
        table.store(key, 0, entry(12));
        table.cluster(key.full()).entries[0].store(Packed::new(entry(11), 0, 0).0, Relaxed);
        assert_eq!(table.probe(key, 0), None);
    }

    #[test]
    fn a_new_position_always_gets_a_place_and_the_shallowest_gives_way() {
        let (table, keys) = one_cluster();
        for (key, depth) in keys.into_iter().zip([9, 5, 7, 1]) {
            table.store(key, 0, entry(depth));
        }
        assert_eq!(depths(&table, keys), [Some(9), None, Some(7), Some(1)]);
    }

    #[test]
    fn each_search_that_passes_costs_an_entry_eight_plies_even_when_the_age_wraps() {
        for age in [0, AGES - 1] {
            for (old_depth, survives) in [(12, false), (14, true)] {
                let (mut table, keys) = one_cluster();
                table.age = age;
                keys[..3].iter().for_each(|&key| table.store(key, 0, entry(old_depth)));
                table.start_search();
                table.store(keys[1], 0, entry(5));
                table.store(keys[2], 0, entry(6));
                table.store(keys[3], 0, entry(1));
                let kept = depths(&table, keys).map(|depth| depth.is_some());
                assert_eq!(kept, [survives, !survives, true, true], "{age} {old_depth}");
            }
        }
    }

    #[test]
    fn a_deep_result_gives_way_to_an_exact_one_and_to_any_of_a_later_search() {
        let (mut table, key) = (table(), Position::start().key());
        let exact = Entry { bound: Bound::Exact, ..entry(2) };
        table.store(key, 0, entry(20));
        table.store(key, 0, exact);
        assert_eq!(table.probe(key, 0), Some(exact));
        table.store(key, 0, entry(20));
        table.start_search();
        assert_eq!(table.probe(key, 0), Some(entry(20)));
        table.store(key, 0, entry(2));
        assert_eq!(table.probe(key, 0), Some(entry(2)));
    }

    #[test]
    fn only_the_present_search_fills_the_table() {
        let (mut table, keys) = one_cluster();
        table.store(keys[0], 0, entry(20));
        table.start_search();
        assert_eq!(table.fullness(), 0);
        table.store(keys[1], 0, entry(3));
        assert_eq!(table.fullness(), 1);
    }

    #[test]
    fn invalidated_entries_are_lost_and_are_the_first_to_give_way() {
        let (mut table, keys) = one_cluster();
        keys[..3].iter().for_each(|&key| table.store(key, 0, entry(50)));
        table.invalidate();
        assert_eq!(depths(&table, keys), [None; 4]);
        keys[1..].iter().for_each(|&key| table.store(key, 0, entry(1)));
        assert_eq!(depths(&table, keys), [None, Some(1), Some(1), Some(1)]);
    }
}
