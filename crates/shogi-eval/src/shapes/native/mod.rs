//! Narigoma's own kind of network, and what a trainer needs to make one. It is public for
//! `tools/train` alone, and changes whenever the network's design does.
//!
//! Each player's [`View`] of a position makes some [`Input`]s true, and the sum of their rows of
//! [`Weights`] is that player's hidden layer. Each of the position's [`Threats`] adds a row to the
//! first neurons of both. Each hidden value is clipped to the range from 0 to 1 and squared. The
//! weighted sum of them all is the logit of the mover's [`win_rate`].

mod file;
mod inputs;
mod output;
mod threats;
mod weights;

use std::num::NonZeroU8;

pub use file::SCORE_PER_LOGIT;
pub(crate) use file::{EMBEDDED, MAGIC};
pub use inputs::{Input, View};
pub(crate) use output::Output;
pub use threats::{Aspect, Digit, Threat, Threats};
pub use weights::Weights;

use crate::{
    error::Fault,
    model::Model,
    transformer::{accumulators::Transformer, rows::Rows},
};
use file::Stored;

/// The share of the points that the side with this score expects.
pub fn win_rate(score: i32) -> f32 {
    sigmoid(score as f32 / SCORE_PER_LOGIT as f32)
}

/// The win rate that has this `logit`.
pub fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

/// Makes the bytes of a file ready to run.
pub(crate) fn parse(bytes: &[u8]) -> Result<Model<Output>, Fault> {
    let stored = Stored::parse(bytes)?;
    let Stored { width, threat_width, positions, .. } = stored;
    let (features, bias) = stored.inputs.split_at(inputs::ZERO_ROW * width);
    let mut rows = Rows::new(Input::COUNT, width)?;
    for row in features.chunks_exact(width) {
        rows.push(row)?;
    }
    rows.push(&vec![0; width])?;
    let threats =
        if threat_width == 0 { String::new() } else { format!(" ({threat_width} with threats)") };
    Ok(Model {
        transformer: Transformer::new(inputs::feature_set(), bias, rows),
        head: Output::new(&stored)?,
        // The file fixes its own scale. An `FV_SCALE` left over from another network would spoil it.
        scale: NonZeroU8::MIN,
        description: format!("Narigoma {width}x2{threats} from {positions} positions"),
    })
}
