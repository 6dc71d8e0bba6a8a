//! A whole run. Workers play, and this thread alone saves and counts.

use std::{
    collections::HashSet,
    io::{self, Write},
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, SyncSender},
    },
    thread,
};

use anyhow::{Context, Result, ensure};

use crate::{
    openings::Repeats,
    plan::Plan,
    play::{self, GameRunner, Introduction, PlayedGame},
    results::{GameResult, Progress, Standings, Store, Summary},
    schedule::{Fixture, Schedule},
};

/// Plays the games of `plan` that its folder does not hold yet, or until `stop` is raised.
pub(crate) fn run(mut plan: Plan, stop: &Arc<AtomicBool>) -> Result<Summary> {
    meet_engines(&mut plan, stop)?;
    let schedule = Schedule::of(&plan);

    let mut standings = Standings::new(&plan, &schedule);
    let mut saved = HashSet::new();
    let mut store = Store::open(&plan.out, &plan.conditions, |result| {
        let is_new = saved.insert(result.game);
        ensure!(is_new, "game {} is there twice", result.game);
        standings.add(&result);
        Ok(())
    })?;
    store.save_summary(&standings.summary())?;
    if standings.is_finished() {
        return Ok(standings.summary());
    }

    let progress = Progress::start(&standings.summary());
    let mut repeats = Repeats::new(&plan.conditions.openings);
    let to_play = Mutex::new(schedule.fixtures().filter(|game| !saved.contains(&game.number)));
    thread::scope(|scope| {
        let (sender, finished) = mpsc::sync_channel(plan.concurrency);
        let hired = (0..plan.concurrency).try_for_each(|_| {
            let (runner, to_play, sender) =
                (GameRunner::new(&plan, stop), &to_play, sender.clone());
            let worker = move || work(runner, to_play, stop, &sender);
            thread::Builder::new().spawn_scoped(scope, worker).map(drop)
        });
        drop(sender);
        let collected = hired.context("cannot start a worker").and_then(|()| {
            for message in finished {
                let (fixture, played) = message?;
                let names = fixture.engines.map(|engine| &*plan.conditions.engines[engine].name);
                let result = GameResult::new(fixture.number, names, &played);
                store.save_game(&played, &result)?;
                standings.add(&result);
                let summary = standings.summary();
                // On Windows this fails while another program reads the file. The last one counts.
                store.save_summary(&summary).ok();
                progress.show(&result, &summary);
                if repeats.is_first(fixture, &played) {
                    progress.beside(|| warn("openings now repeat, and may give the same games"));
                }
                stop.fetch_or(summary.finished, Ordering::Relaxed);
            }
            Ok(())
        });
        stop.store(true, Ordering::Relaxed);
        collected
    })?;
    store.save_summary(&standings.summary())?;
    Ok(standings.summary())
}

fn work(
    mut runner: GameRunner,
    to_play: &Mutex<impl Iterator<Item = Fixture>>,
    stop: &AtomicBool,
    finished: &SyncSender<Result<(Fixture, PlayedGame)>>,
) {
    while !stop.load(Ordering::Relaxed) {
        let next = to_play.lock().unwrap_or_else(PoisonError::into_inner).next();
        let Some(fixture) = next else { return };
        let Some(played) = runner.play(fixture).transpose() else { return };
        let has_failed = played.is_err();
        if finished.send(played.map(|played| (fixture, played))).is_err() || has_failed {
            return;
        }
    }
}

/// Checks that each engine starts, and gives each a name of its own.
fn meet_engines(plan: &mut Plan, stop: &Arc<AtomicBool>) -> Result<()> {
    let mut names = Vec::new();
    for (number, engine) in (1..).zip(&plan.conditions.engines) {
        let Introduction { identity, remarks } =
            play::introduce(plan, engine, stop).with_context(|| format!("engine {number}"))?;
        for remark in remarks {
            writeln!(io::stderr(), "engine {number}: {remark}").ok();
        }
        // GUIs send these two to every engine, so many take them without declaring them.
        let is_known =
            |name: &str| identity.declares(name) || ["USI_Hash", "USI_Ponder"].contains(&name);
        for option in engine.options.keys().filter(|name| !is_known(name)) {
            warn(&format!("engine {number} declares no option {option:?}; it is sent anyway"));
        }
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

fn warn(text: &str) {
    writeln!(io::stderr(), "arena: warning: {text}").ok();
}
