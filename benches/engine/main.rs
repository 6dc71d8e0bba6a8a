//! Benchmarks of the engine's hot paths: `cargo bench`, or `cargo bench -- perft` for one group.

mod evaluation;
mod rules;
mod search;

use criterion::Criterion;
use shogi_core::Position;

/// A quiet position, and a sharp one with full hands.
fn positions() -> [(&'static str, Position); 2] {
    let matsuri = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w GR5pnsg 1";
    [("start", Position::start()), ("matsuri", matsuri.parse().expect("a valid position"))]
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    rules::move_generation(&mut criterion);
    rules::make_and_unmake(&mut criterion);
    rules::perft(&mut criterion);
    evaluation::evaluation(&mut criterion);
    search::table(&mut criterion);
    search::search(&mut criterion);
    criterion.final_summary();
}
