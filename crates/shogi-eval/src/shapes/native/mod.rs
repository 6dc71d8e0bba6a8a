//! Narigoma's own kind of network, and what a trainer needs to make one. It is public for
//! `tools/train` alone, and changes whenever the network's design does.
//!
//! Each player's [`View`] of a position makes some [`Input`]s true, and the sum of their rows of
//! [`Weights`] is that player's hidden layer. Each hidden value is clipped to the range from 0 to 1
//! and squared. The weighted sum of them all is the logit of the mover's [`win_rate`].

mod file;
mod inputs;
mod output;
mod weights;

use std::num::NonZeroU8;

pub(crate) use file::{EMBEDDED, MAGIC};
pub use inputs::{Input, View};
pub(crate) use output::Output;
pub use output::SCORE_PER_LOGIT;
pub use weights::Weights;

use crate::{
    error::Fault,
    model::Model,
    transformer::{accumulators::Transformer, rows::Rows},
};
use file::Stored;

/// The share of the points that the side with this score expects.
pub fn win_rate(score: i32) -> f32 {
    1.0 / (1.0 + (-(score as f32) / SCORE_PER_LOGIT as f32).exp())
}

/// Makes the bytes of a file ready to run.
pub(crate) fn parse(bytes: &[u8]) -> Result<Model<Output>, Fault> {
    let Stored { width, positions, inputs, outputs } = Stored::parse(bytes)?;
    let (features, bias) = inputs.split_at(inputs::ZERO_ROW * width);
    let mut rows = Rows::new(Input::COUNT, width)?;
    for row in features.chunks_exact(width) {
        rows.push(row)?;
    }
    rows.push(&vec![0; width])?;
    Ok(Model {
        transformer: Transformer::new(inputs::feature_set(), bias, rows),
        head: Output::new(&outputs),
        // The file fixes its own scale. An `FV_SCALE` left over from another network would spoil it.
        scale: NonZeroU8::MIN,
        description: format!("Narigoma {width}x2 from {positions} positions"),
    })
}
