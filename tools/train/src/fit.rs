//! `train fit`: a network from files of games or positions.

use std::{fs, num::NonZeroU64, path::PathBuf};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use shogi_eval::native::SCORE_PER_LOGIT;

use crate::{
    arguments::{self, Learning},
    console,
    data::Corpus,
    files,
    measure::Measures,
    model::{Checkpoint, Model},
    schedule::{BATCH, Schedule},
};

/// A fit is made in this many parts, each of which ends with a report and a checkpoint.
const PARTS: u64 = 10;

#[derive(clap::Args)]
pub(crate) struct Fit {
    /// Files of self-play games or of 40-byte PackedSfenValue records, in any mixture.
    #[arg(required = true)]
    data: Vec<PathBuf>,
    /// The network to write. Until the fit ends, FILE.checkpoint lets the same command resume it.
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Go on from this network, or from `builtin`, and not from nothing.
    #[arg(long, value_name = "FILE")]
    net: Option<PathBuf>,
    /// Keep only this many of its neurons: those that see threats, then those that add most.
    #[arg(long, value_name = "NEURONS", requires = "net", value_parser = arguments::width)]
    keep: Option<usize>,
    /// How often to see each sample.
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u64).range(1..=1000))]
    passes: u64,
    /// Instead, how many samples to learn from, counting repeats.
    #[arg(long, conflicts_with = "passes", value_parser = arguments::count)]
    samples: Option<u64>,
    #[command(flatten)]
    learning: Learning,
    /// Multiply the network's scores by this, from 0.1 to 10. `calibrate` finds the right factor.
    #[arg(long, default_value_t = 1.0, value_parser = arguments::scale)]
    scale: f32,
    /// The same seed and data give the same network, on any number of threads.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Fit {
    pub(crate) fn run(&self) -> Result<()> {
        files::check_replaceable(&self.out)?;
        let base = self.net.as_deref().map(files::load_weights).transpose()?;
        let mut model = base.as_ref().map(Model::import).unwrap_or_default();
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let mut measures = Measures::new(self.learning.yardstick.as_deref())?;

        let mut corpus = Corpus::new(self.learning.lambda(None));
        for path in &self.data {
            model.positions = model.positions.saturating_add(corpus.add(path)?);
        }
        measures.held_out = corpus.held_out();
        if let Some(count) = self.keep {
            let samples =
                measures.probes().context("--keep needs more data to judge the neurons by")?;
            model = model.strongest(count, &samples).context("--keep needs a wider --net")?;
        }
        self.learning.shape(&mut model, &mut random)?;
        let count = corpus.samples();
        ensure!(count > 0, "the data holds no position to learn from");
        let samples = self.samples.unwrap_or(self.passes * count);
        let schedule = self.learning.schedule(&model, samples, self.seed);

        let checkpoint_path = files::with_suffix(&self.out, ".checkpoint");
        let job = Some(fingerprint(&model, &corpus, &schedule));
        let saved = Checkpoint::load(&checkpoint_path)?;
        let resumes = saved.is_some();
        let positions = model.positions;
        let mut state = saved.unwrap_or(Checkpoint { model, job, progress: 0 });
        // Of version 1's job, only the number of positions can still be checked.
        ensure!(
            state.job == job || (state.job.is_none() && state.model.positions == positions),
            "{} is from a fit with other data or settings; delete it to start afresh",
            checkpoint_path.display()
        );
        if resumes {
            console::note(format!("resuming from {}", checkpoint_path.display()));
        } else {
            console::note(measures.revive(&mut state.model, &mut random));
            // Better to learn now than after an hour that the folder cannot be written.
            state.save(&checkpoint_path)?;
        }

        let loss = |model: &Model| measures.describe(model);
        console::note(format!("{count} samples, and {} held out", measures.held_out.len()));
        console::note(format!("step {}: held-out loss {}", state.progress, loss(&state.model)));
        let progress = console::progress(schedule.steps * BATCH, "samples");
        progress.set_position(state.progress * BATCH);
        let mut descent = schedule.resume(&corpus, state.progress);
        while state.progress < schedule.steps {
            let end = schedule.steps.min(state.progress + schedule.steps.div_ceil(PARTS));
            let training_loss = descent.run_to(end, &mut state.model, || progress.inc(BATCH))?;
            state.progress = end;
            state.save(&checkpoint_path)?;
            let held_out = loss(&state.model);
            let report = format!("step {end}: loss {training_loss:.6}, held-out loss {held_out}");
            progress.suspend(|| console::note(report));
        }
        drop(progress);
        console::note(measures.describe_neurons(&state.model));

        let mut network = state.model.export();
        network.score_per_logit = (self.scale * SCORE_PER_LOGIT as f32).round() as u32;
        files::replace(&self.out, &network.to_bytes())?;
        fs::remove_file(&checkpoint_path).with_context(|| checkpoint_path.display().to_string())?;
        console::result(format!("held-out loss {}", loss(&state.model)));
        Ok(())
    }
}

/// A digest of everything that decides how a fit turns out.
fn fingerprint(start: &Model, corpus: &Corpus, schedule: &Schedule) -> NonZeroU64 {
    let mut digest = crc32fast::Hasher::new();
    // A file that ends with its own CRC always has the same CRC, so the end is left off.
    let network = start.export().to_bytes();
    digest.update(&network[..network.len() - 4]);
    for number in
        [schedule.steps, schedule.seed, schedule.buffer as u64, schedule.rate.to_bits().into()]
    {
        digest.update(&number.to_le_bytes());
    }
    NonZeroU64::MIN | u64::from(digest.finalize()) << 32 | u64::from(corpus.digest())
}
