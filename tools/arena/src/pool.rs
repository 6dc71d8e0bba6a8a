//! Playing several games at once.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use anyhow::{Error, Result};
use shogi_core::Color;

use crate::{
    plan::RunPlan,
    play::{GameRunner, PlayedGame, SpinValues},
    results::GameResult,
    schedule::Fixture,
};

/// Whoever the games are played for. It hears from one worker at a time.
pub(crate) trait Organiser: Send {
    /// The options that each side is to have for this game alone.
    fn spin_values(&self, _: Fixture) -> [SpinValues; Color::COUNT] {
        Default::default()
    }

    /// Saves and counts a game.
    fn record(&mut self, fixture: Fixture, played: &PlayedGame, result: &GameResult) -> Result<()>;

    fn is_finished(&self) -> bool;
}

/// What the workers share.
struct Shared<'a, F, O> {
    fixtures: F,
    organiser: &'a mut O,
    /// Nothing is recorded after a failure, which may have left half a line in the journal.
    failure: Option<Error>,
}

/// Plays `fixtures` until the organiser has had enough, or `stop` is raised.
pub(crate) fn play(
    plan: &RunPlan,
    fixtures: impl Iterator<Item = Fixture> + Send,
    organiser: &mut impl Organiser,
    stop: &Arc<AtomicBool>,
) -> Result<()> {
    let shared = Mutex::new(Shared { fixtures, organiser, failure: None });
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let work = || {
        let mut runner = GameRunner::new(plan, stop);
        while !stop.load(Relaxed) {
            let Some((fixture, values)) = lock().next_game() else { return };
            let Some(played) = runner.play(fixture, values).transpose() else { return };
            let goes_on = lock().end_game(plan, fixture, played);
            stop.fetch_or(!goes_on, Relaxed);
        }
    };
    thread::scope(|scope| {
        let hire = |_| thread::Builder::new().spawn_scoped(scope, work).map(drop);
        if let Err(error) = (0..plan.concurrency).try_for_each(hire) {
            lock().failure.get_or_insert(Error::new(error).context("cannot start a worker"));
            stop.store(true, Relaxed);
        }
    });
    lock().failure.take().map_or(Ok(()), Err)
}

impl<F: Iterator<Item = Fixture>, O: Organiser> Shared<'_, F, O> {
    fn next_game(&mut self) -> Option<(Fixture, [SpinValues; Color::COUNT])> {
        self.fixtures.next().map(|fixture| (fixture, self.organiser.spin_values(fixture)))
    }

    /// Says whether play goes on.
    fn end_game(&mut self, plan: &RunPlan, fixture: Fixture, played: Result<PlayedGame>) -> bool {
        if self.failure.is_none() {
            let record = |played: PlayedGame| {
                let result = GameResult::new(fixture.number, plan.names(fixture.engines), &played);
                self.organiser.record(fixture, &played, &result)
            };
            self.failure = played.and_then(record).err();
        }
        self.failure.is_none() && !self.organiser.is_finished()
    }
}
