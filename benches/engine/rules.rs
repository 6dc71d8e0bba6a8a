//! The rules, compiled for this CPU as they are inside the search.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use shogi_core::{
    MoveClasses, MoveList,
    cpu::{Cpu, CpuLevel},
    dispatch,
};

use crate::positions;

/// Runs a block with the best instructions that the machine has.
macro_rules! on_this_cpu {
    ($work:block) => {
        dispatch!(CpuLevel::active(), cpu => cpu.enter(#[inline(always)] || $work))
    };
}

pub(crate) fn move_generation(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("move generation");
    for (name, position) in &positions() {
        for (stage, classes) in [("all", MoveClasses::all()), ("captures", MoveClasses::CAPTURES)] {
            let mut moves = MoveList::new();
            group.bench_function(format!("{name}, {stage}"), |bencher| {
                bencher.iter(|| {
                    moves.clear();
                    on_this_cpu!({ black_box(position).generate(classes, &mut moves) });
                    black_box(&moves).len()
                });
            });
        }
        group.bench_function(format!("{name}, mate in one"), |bencher| {
            bencher.iter(|| on_this_cpu!({ black_box(position).mate_in_one() }));
        });
    }
}

pub(crate) fn make_and_unmake(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("make and unmake");
    for (name, mut position) in positions() {
        let moves = position.legal_moves();
        group.throughput(Throughput::Elements(moves.len() as u64));
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                on_this_cpu!({
                    for &mv in &moves {
                        let undo = position.make(mv);
                        black_box(&mut position).unmake(&undo);
                    }
                });
            });
        });
    }
}

pub(crate) fn perft(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("perft");
    for ((name, position), depth) in positions().iter().zip([4, 3]) {
        group.throughput(Throughput::Elements(shogi_core::perft(position, depth)));
        group.bench_function(format!("{name}, depth {depth}"), |bencher| {
            bencher.iter(|| shogi_core::perft(black_box(position), depth));
        });
    }
}
