//! Whole searches, and what the transposition table costs them.

use std::time::Duration;

use criterion::{Bencher, Criterion, Throughput};
use shogi_core::{Game, Position};
use shogi_eval::Network;
use shogi_search::{Control, Limits, Options, Searcher};

use crate::positions;

const NODES: u64 = 50_000;

fn searcher(megabytes: usize) -> Searcher {
    let mut searcher = Searcher::new(&Network::builtin());
    searcher.set_hash(megabytes).expect("the table fits in memory");
    searcher
}

/// Times searches of [`NODES`] nodes, each from an empty table.
fn time_searches(bencher: &mut Bencher, searcher: &mut Searcher, position: &Position) {
    let game = Game::new(position.clone());
    let mut limits = Limits::default();
    limits.nodes = Some(NODES);
    let mut search = |_| {
        searcher.clear();
        let outcome = searcher.search(&game, &limits, &Options::default(), &Control::new(), |_| {});
        outcome.progress.elapsed
    };
    bencher.iter_custom(|count| (0..count).map(&mut search).sum::<Duration>());
}

pub(crate) fn search(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search");
    group.sample_size(20).throughput(Throughput::Elements(NODES));
    let mut searcher = searcher(16);
    for (name, position) in &positions() {
        group.bench_function(*name, |bencher| time_searches(bencher, &mut searcher, position));
    }
}

/// A probe costs little but its cache miss. So the table is timed inside a search, at a size that
/// stays in the cache and at one that does not.
pub(crate) fn table(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("table");
    group.sample_size(10).throughput(Throughput::Elements(NODES));
    for megabytes in [1, 256] {
        let mut searcher = searcher(megabytes);
        group.bench_function(format!("search with {megabytes} MB"), |bencher| {
            time_searches(bencher, &mut searcher, &Position::start());
        });
    }
    let mut searcher = searcher(256);
    group.throughput(Throughput::Bytes(256 << 20));
    group.bench_function("clear 256 MB", |bencher| bencher.iter(|| searcher.clear()));
}
