//! One game after another.

use std::sync::{Arc, atomic::AtomicBool};

use anyhow::Result;
use shogi_core::Color;

use super::{
    contestant::{Contestant, SpinValues},
    outcome::PlayedGame,
    referee,
};
use crate::{plan::RunPlan, schedule::Fixture, seeded};

/// Plays one game at a time. It keeps the engines that its next game needs too.
pub(crate) struct GameRunner<'a> {
    plan: &'a RunPlan,
    stop: &'a Arc<AtomicBool>,
    seated: Vec<(usize, Contestant<'a>)>,
}

impl<'a> GameRunner<'a> {
    pub(crate) fn new(plan: &'a RunPlan, stop: &'a Arc<AtomicBool>) -> Self {
        Self { plan, stop, seated: Vec::new() }
    }

    /// The finished game, or nothing if the run was stopped first.
    ///
    /// # Errors
    /// If the system cannot start an engine, which is no fault of the engine's play.
    pub(crate) fn play(
        &mut self,
        fixture: Fixture,
        values: [SpinValues; Color::COUNT],
    ) -> Result<Option<PlayedGame>> {
        self.seated.retain(|(engine, _)| fixture.engines.contains(engine));
        let mut contestants = fixture.engines.map(|engine| self.take_contestant(engine));
        for (contestant, values) in contestants.iter_mut().zip(values) {
            contestant.spin_values = values;
        }
        let conditions = &self.plan.conditions;
        let opening = conditions.openings.get(fixture.opening);
        let dice = seeded::game(conditions.seed, fixture.number.get());
        let played = referee::play(self.plan, &mut contestants, opening, dice);
        for (color, contestant) in Color::ALL.into_iter().zip(contestants) {
            self.seated.push((fixture.engines[color], contestant));
        }
        played
    }

    fn take_contestant(&mut self, engine: usize) -> Contestant<'a> {
        match self.seated.iter().position(|&(seated, _)| seated == engine) {
            Some(seat) => self.seated.swap_remove(seat).1,
            None => Contestant::new(self.plan, &self.plan.conditions.engines[engine], self.stop),
        }
    }
}
