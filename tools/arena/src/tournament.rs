//! A tournament, or a match, which is a tournament of two.

use std::sync::{Arc, atomic::AtomicBool};

use anyhow::{Context, Result};

use crate::{
    console,
    plan::RunPlan,
    play::{self, PlayedGame},
    pool::{self, Organiser},
    results::{GameResult, Repeats, RunProgress, Standings, Store, TournamentSummary, versioned},
    schedule::{Fixture, Schedule},
};

struct Tournament<'a> {
    store: Store,
    standings: Standings<'a>,
    progress: RunProgress,
    repeats: Repeats,
}

/// Plays the games of `plan` that its folder does not hold yet, or until `stop` is raised.
pub(crate) fn run(mut plan: RunPlan, stop: &Arc<AtomicBool>) -> Result<TournamentSummary> {
    meet_engines(&mut plan, stop)?;
    let schedule = Schedule::of(&plan);
    let mut standings = Standings::new(&plan, &schedule);
    let settings = versioned::to_json("run", &plan.conditions);
    let (store, saved) =
        Store::open(&plan, &schedule, &settings, &[], |result| standings.add(result))?;
    let summary = standings.summary();
    store.save_summary(&summary.to_json())?;
    if summary.finished {
        return Ok(summary);
    }

    let is_open_ended = plan.conditions.sprt.is_some();
    let progress =
        RunProgress::start(summary.games, summary.planned_games, is_open_ended, summary.headline());
    let repeats = Repeats::new(&plan.conditions.openings);
    let mut tournament = Tournament { store, standings, progress, repeats };
    pool::play(&plan, schedule.fixtures_except(saved), &mut tournament, stop)?;
    let summary = tournament.standings.summary();
    tournament.store.save_summary(&summary.to_json())?;
    Ok(summary)
}

impl Organiser for Tournament<'_> {
    fn record(&mut self, fixture: Fixture, played: &PlayedGame, result: &GameResult) -> Result<()> {
        self.store.save_records(played, result)?;
        self.store.save_result(result)?;
        self.standings.add(result);
        let summary = self.standings.summary();
        // On Windows this fails while another program reads the file. The last one counts.
        self.store.save_summary(&summary.to_json()).ok();
        self.progress.show(result, summary.headline());
        if self.repeats.is_first(fixture, played) {
            let warning = "openings now repeat, and may give the same games";
            self.progress.beside(|| console::warn(warning));
        }
        Ok(())
    }

    fn is_finished(&self) -> bool {
        self.standings.is_finished()
    }
}

/// Checks that each engine starts, and gives each a name of its own.
fn meet_engines(plan: &mut RunPlan, stop: &Arc<AtomicBool>) -> Result<()> {
    let mut names = Vec::new();
    for (number, engine) in (1..).zip(&plan.conditions.engines) {
        let label = format!("engine {number}");
        let identity = play::introduce(plan, engine, &label, stop).context(label)?;
        let name = [&engine.name, &identity.name].into_iter().find(|name| !name.is_empty());
        names.push(name.cloned().unwrap_or_else(|| format!("Engine {number}")));
    }
    for (index, engine) in plan.conditions.engines.iter_mut().enumerate() {
        let name = &names[index];
        let is_shared = names.iter().filter(|&other| other == name).count() > 1;
        engine.name = if is_shared { format!("{name} #{}", index + 1) } else { name.clone() };
    }
    Ok(())
}
