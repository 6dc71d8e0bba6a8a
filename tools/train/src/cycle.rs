//! `train loop`: rounds of self-play, fitting and testing in one folder.
//!
//! | In the folder | |
//! |---|---|
//! | `games/N.games` | the games of round N |
//! | `checkpoint` | the model, and the number of the first round that it has not learnt |
//! | `latest.nnue` | the same model, for the engine |
//! | `milestones/N.nnue` | the network as it was at N positions, one for each doubling |

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{
    arguments::{self, Learning, Search},
    bootstrap, console,
    data::Corpus,
    duel, files,
    generate::Generation,
    measure::Measures,
    model::{Checkpoint, Model},
    schedule::BATCH,
};

/// A round adds a twentieth to the positions in the folder, within `--round` and this.
const MAX_ROUND: u64 = 5_000_000;

/// A fit sees this many samples for each new position, but none more often than [`MAX_PASSES`].
const SAMPLES_PER_POSITION: u64 = 4;
const MAX_PASSES: u64 = 2;

/// Fits keep this many samples for each position in the folder. Three positions in five give a
/// sample, so that is about the newest 80% of the games; older ones were played and scored worse.
const WINDOW: f64 = 0.5;

const TEST_NODES: u64 = 2000;

#[derive(clap::Args)]
pub(crate) struct Cycle {
    /// Where games, networks and progress are kept. A folder from an earlier run is resumed.
    folder: PathBuf,
    /// Stop playing after this long, and fit what there is.
    #[arg(long, value_parser = minutes)]
    minutes: Duration,
    /// Start a new folder from this network, or from `builtin`, and not from nothing.
    #[arg(long, value_name = "FILE")]
    net: Option<PathBuf>,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    learning: Learning,
    /// The fewest positions in a round.
    #[arg(long, default_value = "100k", value_parser = arguments::count)]
    round: u64,
    /// End with one more fit, of this many samples.
    #[arg(long, value_name = "SAMPLES", value_parser = arguments::count)]
    last_fit: Option<u64>,
    /// Pairs of games to play against the last milestone whenever the positions have doubled.
    #[arg(long, default_value_t = 50, value_parser = clap::value_parser!(u32).range(..=100_000))]
    test_pairs: u32,
    /// Seeds the games and fits [default: a random one, so that machines play different games].
    #[arg(long)]
    seed: Option<u64>,
}

/// A loop under way.
struct Run<'a> {
    settings: &'a Cycle,
    state: Checkpoint,
    corpus: Corpus,
    /// The positions of the games in the folder, which may be fewer than the network has learnt.
    stored: u64,
    measures: Measures,
    random: Xoshiro256PlusPlus,
}

impl Cycle {
    pub(crate) fn run(&self) -> Result<()> {
        let deadline = Instant::now() + self.minutes;
        let _lock = self.claim_folder()?;
        let mut run = Run::start(self)?;
        while Instant::now() < deadline {
            let started = Instant::now();
            let path = run.play_round(deadline)?;
            let playing = started.elapsed().as_secs_f64();
            let new = run.load(run.state.progress, &path)?;
            let window = run.corpus.samples();
            let losses = run.fit((SAMPLES_PER_POSITION * new).min(MAX_PASSES * window))?;
            let fitting = started.elapsed().as_secs_f64() - playing;
            let (round, positions) = (run.state.progress, run.state.model.positions);
            console::result(format!(
                "round {round}: {positions} positions, played {playing:.0} s, fitted {fitting:.0} s, {losses}"
            ));
            run.test()?;
        }
        if let Some(samples) = self.last_fit {
            ensure!(run.corpus.samples() > 0, "{} has no games", self.folder.display());
            let losses = run.fit(samples)?;
            console::result(format!("last fit: {} positions, {losses}", run.state.model.positions));
        }
        Ok(())
    }

    /// Makes the folder, and keeps other runs out of it until the returned file is dropped.
    fn claim_folder(&self) -> Result<File> {
        let create = || {
            fs::create_dir_all(self.folder.join("games"))?;
            fs::create_dir_all(self.folder.join("milestones"))?;
            File::create(self.folder.join("lock"))
        };
        let lock =
            create().with_context(|| format!("cannot write in {}", self.folder.display()))?;
        let in_use = matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock));
        ensure!(!in_use, "another run is using {}", self.folder.display());
        Ok(lock)
    }
}

impl<'a> Run<'a> {
    fn start(settings: &'a Cycle) -> Result<Self> {
        let Cycle { folder, learning, .. } = settings;
        let saved = Checkpoint::load(&folder.join("checkpoint"))?;
        let rounds = numbered_files(&folder.join("games"), "games")?;
        // A resumed run must not play the games of the first round again.
        let mut random = match settings.seed {
            Some(seed) => Xoshiro256PlusPlus::seed_from_u64(seed ^ (rounds.len() as u64) << 32),
            None => Xoshiro256PlusPlus::from_os_rng(),
        };
        let new = |model| Checkpoint { model, job: None, progress: 0 };
        let mut state = match (saved, &settings.net) {
            (Some(saved), _) => saved,
            (None, Some(path)) => new(Model::import(&files::load_weights(path)?)),
            (None, None) => {
                let count = (3 * settings.round).min(300_000) as usize;
                let mut model = Model::default();
                learning.shape(&mut model, &mut random)?;
                bootstrap::teach_material(&mut model, count, random.random())?;
                new(model)
            }
        };
        learning.shape(&mut state.model, &mut random)?;

        let corpus = Corpus::new(learning.lambda(Some(settings.search.size())));
        let measures = Measures::new(learning.yardstick.as_deref())?;
        let mut run = Self { settings, state, corpus, stored: 0, measures, random };
        for (round, path) in rounds {
            run.load(round, &path)?;
        }
        run.save()?;
        run.test()?;
        Ok(run)
    }

    fn latest(&self) -> PathBuf {
        self.settings.folder.join("latest.nnue")
    }

    fn save(&self) -> Result<()> {
        self.state.save(&self.settings.folder.join("checkpoint"))?;
        files::replace(&self.latest(), &self.state.model.export().to_bytes())
    }

    fn play_round(&mut self, deadline: Instant) -> Result<PathBuf> {
        let path = self.settings.folder.join(format!("games/{:05}.games", self.state.progress));
        let generation = Generation {
            network: &files::load_teacher(&self.latest())?,
            size: self.settings.search.size(),
            positions: (self.stored / 20).min(MAX_ROUND).max(self.settings.round),
            deadline: Some(deadline),
            seed: self.random.random(),
        };
        generation.run(&path)?;
        Ok(path)
    }

    /// Adds a round's games to the samples and, the first time, to the count of positions.
    fn load(&mut self, round: u64, path: &Path) -> Result<u64> {
        let positions = self.corpus.add(path)?;
        self.stored += positions;
        if round >= self.state.progress {
            self.state.model.positions = self.state.model.positions.saturating_add(positions);
            self.state.progress = round.saturating_add(1);
        }
        self.corpus.keep_newest(self.window());
        Ok(positions)
    }

    /// How many samples a fit should draw on.
    fn window(&self) -> u64 {
        ((self.stored as f64 * WINDOW).ceil() as u64).max(4 * self.settings.round)
    }

    /// Trains and saves the model, and describes the losses.
    fn fit(&mut self, samples: u64) -> Result<String> {
        let model = &mut self.state.model;
        let mut schedule = self.settings.learning.schedule(model, samples, self.random.random());
        // A network that came without its games would forget them if it learnt fast from a few.
        schedule.rate *= (self.stored as f32 / model.positions.max(1) as f32).sqrt().min(1.0);
        self.measures.held_out = self.corpus.held_out();
        let before = self.measures.held_out_loss(model);
        let revived = self.measures.revive(model, &mut self.random);
        let progress = console::progress(schedule.steps * BATCH, "samples");
        let mut descent = schedule.resume(&self.corpus, 0);
        let loss = match schedule.steps {
            0 => "unknown".into(),
            steps => format!("{:.6}", descent.run_to(steps, model, || progress.inc(BATCH))?),
        };
        let after = self.measures.describe(model);
        self.save()?;
        Ok(format!("loss {loss}, held-out loss {before} to {after}, {revived}"))
    }

    /// Once the positions have doubled, plays the last milestone and becomes the next.
    fn test(&mut self) -> Result<()> {
        let milestones = self.settings.folder.join("milestones");
        let positions = self.state.model.positions;
        if let Some((then, path)) = numbered_files(&milestones, "nnue")?.pop() {
            // The first few rounds each double the data, and are not worth a match.
            if positions / 2 < then.max(5 * self.settings.round) {
                return Ok(());
            }
            if self.settings.test_pairs > 0 {
                let networks =
                    [&files::load_network(&self.latest())?, &files::load_network(&path)?];
                let score = duel::play(
                    networks,
                    self.settings.test_pairs,
                    TEST_NODES,
                    self.random.random(),
                );
                console::result(format!(
                    "{positions} positions against {then}: {}",
                    duel::describe(&score)
                ));
            }
        }
        files::replace(
            &milestones.join(format!("{positions}.nnue")),
            &self.state.model.export().to_bytes(),
        )
    }
}

/// The files of `folder` that are named by a number and `extension`, in order.
fn numbered_files(folder: &Path, extension: &str) -> Result<Vec<(u64, PathBuf)>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| folder.display().to_string())? {
        let path = entry?.path();
        let number = path.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
        if let Some(number) = number
            && path.extension().is_some_and(|found| found == extension)
        {
            found.push((number, path));
        }
    }
    found.sort();
    Ok(found)
}

fn minutes(text: &str) -> Result<Duration, &'static str> {
    let minutes = text.parse::<f64>().ok().filter(|minutes| (0.0..=1e6).contains(minutes));
    minutes
        .map(|minutes| Duration::from_secs_f64(60.0 * minutes))
        .ok_or("not a number from 0 to 1000000")
}
