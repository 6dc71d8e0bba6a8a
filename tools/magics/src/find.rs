//! The search for bishop magics, by trial and error.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use shogi_core::{Bitboard, Square};

use crate::slider::Slider;

/// The Rust source that holds a multiplier and a table size for every square.
pub(crate) fn source_file(seed: u64, tries: u64) -> String {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let entries = Square::ALL.map(|square| {
        let (multiplier, bits) = find(square, tries, &mut random);
        format!("({multiplier:#018x}, {bits:2}),")
    });
    let rows: String = entries.chunks(3).map(|row| format!("    {}\n", row.join(" "))).collect();
    format!(
        "//! Written by `cargo run --release -p magics -- find --seed {seed} --tries {tries}`.\n\n\
         /// For each square, the multiplier and the number of index bits.\n\
         #[rustfmt::skip]\n\
         pub(super) const BISHOP_MAGICS: [(u64, u32); 81] = [\n{rows}];\n"
    )
}

/// A multiplier under which blocker sets share an index only if they give the same attacks.
fn find(from: Square, tries: u64, random: &mut impl Rng) -> (u64, u32) {
    let case = |blockers: Bitboard| {
        let folded = blockers.bits() as u64 | (blockers.bits() >> 63) as u64;
        (folded, Slider::BISHOP.walk(from, blockers))
    };
    let mut cases: Vec<_> = Slider::BISHOP.blocker_sets(from).into_iter().map(case).collect();
    // Sets of few blockers are the likeliest to collide, so a bad multiplier fails early.
    cases.sort_by_key(|&(folded, _)| folded.count_ones());

    let mut bits = Slider::BISHOP.mask(from).len();
    loop {
        // An entry names the attempt that wrote it, which saves clearing the table each time.
        let mut table = vec![(0, Bitboard::EMPTY); 1 << bits];
        for attempt in 1..=tries {
            // Multipliers with few bits set work far more often.
            let multiplier =
                random.random::<u64>() & random.random::<u64>() & random.random::<u64>();
            let works = cases.iter().all(|&(folded, attacks)| {
                let entry = &mut table[(folded.wrapping_mul(multiplier) >> (64 - bits)) as usize];
                let (writer, earlier) = std::mem::replace(entry, (attempt, attacks));
                writer != attempt || earlier == attacks
            });
            if works {
                return (multiplier, bits);
            }
        }
        bits += 1;
    }
}
