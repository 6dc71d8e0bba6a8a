//! Playing games.

mod adjudicator;
mod clock;
mod outcome;
mod player;
mod referee;

use std::sync::{Arc, atomic::AtomicBool};

use anyhow::Result;
use shogi_core::Color;

pub(crate) use outcome::{Outcome, PlayedGame, Reason, Thought};
use player::Player;
pub(crate) use player::{Introduction, introduce};

use crate::{
    plan::Plan,
    schedule::Fixture,
    seeded::{Dice, Purpose},
};

/// A place where one game is played at a time. It keeps the engines that its next game needs too.
pub(crate) struct Table<'a> {
    plan: &'a Plan,
    stop: &'a Arc<AtomicBool>,
    seated: Vec<(usize, Player<'a>)>,
}

impl<'a> Table<'a> {
    pub(crate) fn new(plan: &'a Plan, stop: &'a Arc<AtomicBool>) -> Self {
        Self { plan, stop, seated: Vec::new() }
    }

    /// The finished game, or nothing if the run was stopped first.
    ///
    /// # Errors
    /// If the system cannot start an engine, which is no fault of the engine's play.
    pub(crate) fn play(&mut self, fixture: Fixture) -> Result<Option<PlayedGame>> {
        self.seated.retain(|(engine, _)| fixture.engines.contains(engine));
        let mut players = fixture.engines.map(|engine| self.take_player(engine));
        let conditions = &self.plan.conditions;
        let opening = conditions.openings.get(fixture.opening);
        let dice = Dice::new(conditions.seed, Purpose::Game(fixture.number.get()));
        let played = referee::play(self.plan, &mut players, opening, dice);
        for (color, player) in Color::ALL.into_iter().zip(players) {
            self.seated.push((fixture.engines[color], player));
        }
        played
    }

    fn take_player(&mut self, engine: usize) -> Player<'a> {
        match self.seated.iter().position(|&(seated, _)| seated == engine) {
            Some(seat) => self.seated.swap_remove(seat).1,
            None => Player::new(self.plan, &self.plan.conditions.engines[engine], self.stop),
        }
    }
}
