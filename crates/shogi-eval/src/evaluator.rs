//! Scoring the positions of a search.

use std::sync::Arc;

use shogi_core::{Change, Position, cpu::CpuLevel, dispatch};

use crate::{
    MAX_EVALUATION,
    memory::Block,
    model::Model,
    network::Network,
    shapes::Head,
    simd::Simd,
    transformer::accumulators::{Accumulators, Line},
};

/// Scores the positions along a line of play. Each search thread has its own.
///
/// It must be told of every move: [`push`](Self::push) after making one, and [`pop`](Self::pop)
/// after taking it back. A null move needs neither. Lines of more than 256 moves are scored
/// correctly, but more slowly.
pub struct Evaluator {
    cpu: CpuLevel,
    line: Box<Line>,
    model: Arc<Model<Head>>,
    accumulators: Accumulators,
    scratch: Vec<Block>,
}

impl Evaluator {
    /// An evaluator that must be [`reset`](Self::reset) before use.
    pub fn new(network: &Network) -> Self {
        Self::with_cpu(network, CpuLevel::active())
    }

    /// The same, with the instructions of `cpu`. The scores do not depend on it.
    pub fn with_cpu(network: &Network, cpu: CpuLevel) -> Self {
        let model = Arc::clone(network.model());
        Self {
            cpu,
            line: Box::new(Line::new()),
            accumulators: Accumulators::new(&model.transformer),
            scratch: vec![Block::ZERO; model.transformer.blocks()],
            model,
        }
    }

    /// Starts a new line at `position`.
    pub fn reset(&mut self, position: &Position) {
        let Self { cpu, line, model, accumulators, .. } = self;
        dispatch!(*cpu, simd => accumulators.reset(simd, &model.transformer, line, position));
    }

    /// Follows a move.
    #[inline(always)]
    pub fn push(&mut self, change: Change) {
        let kings = self.line.push(change);
        self.model.transformer.prefetch(change, kings);
    }

    /// Takes back the last [`push`](Self::push).
    #[inline(always)]
    pub fn pop(&mut self) {
        self.line.pop();
    }

    /// Whether a search is quicker for scoring while it waits for memory, though it then throws
    /// some scores away. That gains 2% with YaneuraOu's networks, and loses 1-2% with ours.
    #[doc(hidden)]
    #[inline(always)]
    pub fn gains_by_going_ahead(&self) -> bool {
        matches!(self.model.head, Head::YaneuraOu(_))
    }

    /// The score of `position`, the end of the line, for the side to move.
    ///
    /// # Panics
    /// If the line does not lead to `position`, this may panic or give a wrong score.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        dispatch!(self.cpu, simd => self.score(simd, position))
    }

    #[inline(never)]
    fn score<S: Simd>(&mut self, simd: S, position: &Position) -> i32 {
        simd.enter(
            #[inline(always)]
            || {
                let Model { transformer, head, scale, .. } = &*self.model;
                let transformed =
                    self.accumulators.catch_up(simd, transformer, &mut self.line, position);
                let output = head.output(simd, transformed, position, &mut self.scratch);
                (output / i32::from(scale.get())).clamp(-MAX_EVALUATION, MAX_EVALUATION)
            },
        )
    }
}
