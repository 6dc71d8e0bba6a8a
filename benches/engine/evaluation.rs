//! The built-in network, on every CPU path.

use criterion::{Criterion, Throughput};
use shogi_core::cpu::CpuLevel;
use shogi_eval::{Evaluator, Network};

use crate::positions;

/// Updates the accumulators for each legal move, and scores the position after it.
pub(crate) fn evaluation(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("evaluation");
    let [_, (_, position)] = positions();
    let child = |mv| {
        let mut child = position.clone();
        (child.make(mv).change(), child)
    };
    let children: Vec<_> = position.legal_moves().into_iter().map(child).collect();
    group.throughput(Throughput::Elements(children.len() as u64));

    for cpu in CpuLevel::available() {
        let mut evaluator = Evaluator::with_cpu(&Network::builtin(), cpu);
        evaluator.reset(&position);
        group.bench_function(cpu.name(), |bencher| {
            bencher.iter(|| {
                let mut total = 0;
                for (change, child) in &children {
                    evaluator.push(*change);
                    total += evaluator.evaluate(child);
                    evaluator.pop();
                }
                total
            });
        });
    }
}
