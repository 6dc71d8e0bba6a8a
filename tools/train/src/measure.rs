//! What a fit reports about its model.

use std::{fmt::Write, fs, path::Path};

use anyhow::{Context, Result, ensure};
use rand::Rng;
use shogi_core::Position;
use shogi_eval::native::sigmoid;

use crate::{data::Sample, model::Model};

/// A GUI draws this many centipawns as a logit of one.
pub(crate) const CENTIPAWNS_PER_LOGIT: f32 = 600.0;

const TOO_FEW: &str = "too few samples are held out to find neurons that add nothing";

/// The positions that a model is measured on, and never learns.
pub(crate) struct Measures {
    pub(crate) held_out: Vec<Sample>,
    yardstick: Vec<Sample>,
}

impl Measures {
    pub(crate) fn new(yardstick: Option<&Path>) -> Result<Self> {
        let read = |path: &Path| read_yardstick(path).with_context(|| path.display().to_string());
        Ok(Self {
            held_out: Vec::new(),
            yardstick: yardstick.map(read).transpose()?.unwrap_or_default(),
        })
    }

    /// The mean loss on the held-out samples, or `unknown`.
    pub(crate) fn held_out_loss(&self, model: &Model) -> String {
        if self.held_out.is_empty() {
            return "unknown".into();
        }
        format!("{:.6}", mean_loss(&model.logits(&self.held_out), &self.held_out, 1.0))
    }

    /// The held-out loss, and the yardstick's if there is one.
    pub(crate) fn describe(&self, model: &Model) -> String {
        let mut text = self.held_out_loss(model);
        if !self.yardstick.is_empty() {
            // The yardstick's scores are another network's, so the scale must not count.
            let logits = model.logits(&self.yardstick);
            let factors = (-24..=36).map(|step| (step as f32 / 12.0).exp2());
            let losses = factors.map(|factor| mean_loss(&logits, &self.yardstick, factor));
            let _ = write!(text, ", yardstick {:.5}", losses.fold(f64::INFINITY, f64::min));
        }
        text
    }

    /// How many neurons add nothing to the score.
    pub(crate) fn describe_neurons(&self, model: &Model) -> String {
        match self.dead_neurons(model) {
            Some(dead) => format!("{} of {} neurons add nothing", dead.len(), model.width()),
            None => TOO_FEW.into(),
        }
    }

    /// Starts those neurons afresh, and says how many they were.
    pub(crate) fn revive(&self, model: &mut Model, random: &mut impl Rng) -> String {
        let Some(dead) = self.dead_neurons(model) else { return TOO_FEW.into() };
        model.revive(&dead, random);
        format!("{} neurons revived", dead.len())
    }

    fn dead_neurons(&self, model: &Model) -> Option<Vec<usize>> {
        self.probes().map(|samples| model.dead_neurons(&samples))
    }

    /// Positions by which to judge single neurons, if enough are held out.
    pub(crate) fn probes(&self) -> Option<Vec<Sample>> {
        // In fewer positions a neuron for something rare, such as an entering king, may never fire.
        const FEWEST: usize = 5000;
        const ENOUGH: usize = 20_000;
        let every = self.held_out.len().div_ceil(ENOUGH).max(1);
        let samples: Vec<_> = self.held_out.iter().step_by(every).copied().collect();
        (samples.len() >= FEWEST).then_some(samples)
    }
}

fn mean_loss(logits: &[f32], samples: &[Sample], factor: f32) -> f64 {
    let error =
        |(logit, sample): (&f32, &Sample)| f64::from(sigmoid(factor * logit) - sample.target);
    logits.iter().zip(samples).map(|pair| error(pair).powi(2)).sum::<f64>() / samples.len() as f64
}

/// A heading, then on each line an SFEN, a tab and the mover's score in centipawns.
fn read_yardstick(path: &Path) -> Result<Vec<Sample>> {
    const MAX_BYTES: u64 = 100 << 20;
    let metadata = fs::metadata(path)?;
    ensure!(metadata.is_file() && metadata.len() <= MAX_BYTES, "not a file of 100 MB or less");
    let bytes = fs::read(path)?;
    let read_line = |line: &str| -> Result<Sample> {
        let (sfen, score) = line.split_once('\t').context("no tab after the SFEN")?;
        let score: i32 = score.trim().parse().context("the score is not a whole number")?;
        let position: Position = sfen.parse()?;
        ensure!(!position.has_extra_pieces(), "it has more pieces than a set");
        Ok(Sample::new(&position, sigmoid(score as f32 / CENTIPAWNS_PER_LOGIT)))
    };
    let text = shogi_formats::text::decode(&bytes);
    let lines = (1..).zip(text.lines()).skip(1).filter(|(_, line)| !line.trim().is_empty());
    let read =
        lines.map(|(number, line)| read_line(line).with_context(|| format!("line {number}")));
    let samples: Vec<_> = read.collect::<Result<_>>()?;
    ensure!(!samples.is_empty(), "no position follows the heading");
    Ok(samples)
}
