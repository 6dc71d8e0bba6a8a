//! A tuning run: a match of an engine against itself, whose results steer its options.

use std::{
    sync::{Arc, atomic::AtomicBool},
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use serde::Serialize;
use shogi_core::Color;
use shogi_match::Points;

use super::{
    parameters::{Parameter, ParameterFlags, Selection},
    plot,
    spsa::Spsa,
    summary::TuningSummary,
};
use crate::{
    console,
    plan::{Conditions, RunPlan},
    play::{self, PlayedGame, SpinValues},
    pool::{self, Organiser},
    results::{GameResult, RunProgress, Store, versioned},
    schedule::{Fixture, Schedule},
};

const OPTIONS: &str = "tuned-options.txt";
const PARAMETERS: &str = "tuned-parameters.txt";
const PLOT: &str = "tuning.svg";
/// Games may take only milliseconds, and these files can always be made again from the journal.
const PUBLISH_INTERVAL: Duration = Duration::from_secs(10);

/// Everything that must be the same to resume.
#[derive(Serialize)]
struct TuningConditions<'a> {
    #[serde(flatten)]
    conditions: &'a Conditions,
    /// Steps and moves shrink towards the last game, so a run cannot be lengthened.
    games: u64,
    parameters: &'a [Parameter],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    held: &'a [Parameter],
}

/// What the results so far add up to.
struct TuningState {
    spsa: Spsa,
    held: Vec<Parameter>,
    faults: u64,
}

struct Tuning {
    store: Store,
    state: TuningState,
    progress: RunProgress,
    published: Instant,
}

/// Plays the games that the folder does not hold yet, or until `stop` is raised. The plan has the
/// same engine twice.
pub(crate) fn run(
    mut plan: RunPlan,
    flags: &ParameterFlags,
    stop: &Arc<AtomicBool>,
) -> Result<TuningSummary> {
    ensure!(plan.games.is_multiple_of(2), "--games must be even, as tuning takes them in pairs");
    for (engine, name) in plan.conditions.engines.iter_mut().zip(["plus", "minus"]) {
        engine.name = name.to_owned();
    }
    let RunPlan { ref conditions, games, .. } = plan;
    let engine = &conditions.engines[0];
    let identity = play::introduce(&plan, engine, "engine", stop)?;
    let Selection { tuned, held } = flags.resolve(engine, &identity.spins)?;
    let names = tuned.iter().map(|parameter| &*parameter.name).collect::<Vec<_>>().join(", ");
    let settings = TuningConditions { conditions, games, parameters: &tuned, held: &held };
    let settings = versioned::to_json("tuning", &settings);

    let schedule = Schedule::of(&plan);
    let mut state =
        TuningState { spsa: Spsa::new(tuned, games / 2, conditions.seed), held, faults: 0 };
    let replay = |result: &GameResult| state.add(schedule.fixture(result.game), result);
    let (store, saved) =
        Store::open(&plan, &schedule, &settings, &[OPTIONS, PARAMETERS, PLOT], replay)?;
    state.publish(&store)?;
    if saved.is_empty() {
        console::say(&format!("tuning {names}"));
    }

    let progress = RunProgress::start(saved.len() as u64, games, false, state.summary().headline());
    let mut tuning = Tuning { store, state, progress, published: Instant::now() };
    pool::play(&plan, schedule.fixtures_except(saved), &mut tuning, stop)?;
    tuning.state.publish(&tuning.store)?;
    Ok(tuning.state.summary())
}

impl Organiser for Tuning {
    fn spin_values(&self, fixture: Fixture) -> [SpinValues; Color::COUNT] {
        let TuningState { spsa, held, .. } = &self.state;
        let held = || held.iter().map(|one| (one.name.clone(), one.round(one.start)));
        let [plus, minus] = spsa.sides(fixture.pair).map(|pushed| held().chain(pushed).collect());
        if fixture.first_plays == Color::Black { [plus, minus] } else { [minus, plus] }
    }

    fn record(&mut self, fixture: Fixture, played: &PlayedGame, result: &GameResult) -> Result<()> {
        // Of tens of thousands of games, only these are worth a look.
        if result.reason.is_fault() {
            self.store.save_records(played, result)?;
        }
        self.store.save_result(result)?;
        self.state.add(fixture, result);
        self.progress.show(result, self.state.summary().headline());
        if self.published.elapsed() >= PUBLISH_INTERVAL {
            // On Windows this fails while another program reads a file. The last time counts.
            self.state.publish(&self.store).ok();
            self.published = Instant::now();
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.state.spsa.pairs == self.state.spsa.planned_pairs
    }
}

impl TuningState {
    fn add(&mut self, fixture: Fixture, result: &GameResult) {
        self.faults += u64::from(result.reason.is_fault());
        self.spsa.add_game(fixture.pair, Points::of(fixture.first_plays, result.winner()));
    }

    fn summary(&self) -> TuningSummary {
        TuningSummary::new(&self.spsa, self.faults)
    }

    fn publish(&self, store: &Store) -> Result<()> {
        let tuned = self.spsa.values.iter().map(|tuned| (&tuned.parameter, tuned.value));
        let values = tuned.chain(self.held.iter().map(|held| (held, held.start)));
        let lines = |line: fn(&Parameter, f64) -> String| {
            values.clone().map(|(parameter, value)| line(parameter, value)).collect()
        };
        for (name, text) in [
            (OPTIONS, lines(|one, value| format!("{}={}\n", one.name, one.round(value)))),
            (PARAMETERS, lines(Parameter::line)),
            (PLOT, plot::svg(&self.spsa)),
        ] {
            store.write(name, text.as_bytes())?;
        }
        store.save_summary(&self.summary().to_json())
    }
}
