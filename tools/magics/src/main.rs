//! Finds the magic numbers that `shogi-core` uses for bishops, and verifies its slider tables.

mod find;
mod slider;

use anyhow::{Result, ensure};
use clap::Parser;
use shogi_core::{Bitboard, Color, Square, attacks};

use slider::Slider;

/// Finds and verifies the magic numbers of shogi-core.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Print the source of crates/shogi-core/src/attacks/magic_numbers.rs.
    Find {
        /// The same seed gives the same numbers.
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// Multipliers to try for a square before allowing its table to double.
        #[arg(long, default_value_t = 3_000_000, value_parser = clap::value_parser!(u64).range(1000..))]
        tries: u64,
    },
    /// Compare the built-in tables with a plain walk, for every square and set of blockers.
    Verify,
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Find { seed, tries } => print!("{}", find::source_file(seed, tries)),
        Command::Verify => println!("{} attack sets verified", verify()?),
    }
    Ok(())
}

fn verify() -> Result<u64> {
    type Lookup = fn(Square, Bitboard) -> Bitboard;
    let tables: [(Slider, Lookup); 4] = [
        (Slider::BISHOP, attacks::bishop),
        (Slider::ROOK, attacks::rook),
        (Slider::BLACK_LANCE, |from, occupied| attacks::lance(Color::Black, from, occupied)),
        (Slider::WHITE_LANCE, |from, occupied| attacks::lance(Color::White, from, occupied)),
    ];
    let mut verified = 0;
    for (slider, lookup) in tables {
        for from in Square::ALL {
            let irrelevant = !slider.mask(from);
            for blockers in slider.blocker_sets(from) {
                let expected = slider.walk(from, blockers);
                ensure!(
                    lookup(from, blockers) == expected
                        && lookup(from, blockers | irrelevant) == expected,
                    "the {} on {from} is wrong with blockers {blockers:?}",
                    slider.name
                );
                verified += 1;
            }
        }
    }
    Ok(verified)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_attack_set_is_right() {
        let (bishop, rook, lance) = (20_224, 495_616, 9 * 256);
        assert_eq!(super::verify().unwrap(), bishop + rook + 2 * lance);
    }
}
