//! How a level below full strength comes to its move.

use rand::Rng;

use super::{
    deliberation::{self, Deliberation},
    level::Ability,
    opening::{Margin, Prepared},
    plan::Plan,
};
use crate::{Line, Outcome, Progress};

/// The standard centipawns by which a weak level prefers to leave its castle standing.
const CASTLE_LOYALTY: i32 = 150;

pub(super) struct Habits<'a, R> {
    pub(super) ability: Ability,
    pub(super) plan: Option<Plan>,
    pub(super) random: &'a mut R,
}

impl<R: Rng> Habits<'_, R> {
    pub(super) fn choose(
        &mut self,
        deliberation: &mut Deliberation<'_>,
        prepared: &Prepared,
        report: &mut dyn FnMut(&Progress),
    ) -> Outcome {
        let is_alarmed = !prepared.put_off.is_empty();
        if is_alarmed {
            self.ability = self.ability.alarmed();
        }
        let tolerance = self.ability.tolerance();
        // A plan plays the same move in the same position every time, so it always looks again.
        let (outcome, quiet, is_careful) = match deliberation.check(prepared) {
            Some(outcome) => (outcome, tolerance.max(prepared.margin.quiet), true),
            None => {
                let outcome = deliberation.search(self.ability.candidates, report);
                let place = self.draw(&outcome.progress.lines, deliberation, prepared);
                let is_careful = is_alarmed || self.ability.is_careful(self.random);
                (deliberation::playing(outcome, place), tolerance, is_careful)
            }
        };
        let chosen = outcome.progress.lines.first().filter(|_| is_careful);
        let margin = Margin { sharp: tolerance, quiet };
        chosen.and_then(|chosen| deliberation.look_again(chosen, margin)).unwrap_or(outcome)
    }

    /// The place among `lines` of the one to play.
    fn draw(
        &mut self,
        lines: &[Line],
        deliberation: &Deliberation<'_>,
        prepared: &Prepared,
    ) -> usize {
        let Deliberation { game, scale, .. } = *deliberation;
        if lines.first().is_none_or(|best| deliberation::is_obvious(best, game)) {
            return 0;
        }
        let appeal = |line: &Line| {
            let mv = line.moves[0];
            let is_unwelcome = prepared.put_off.contains(&mv)
                || self.plan.is_some_and(|plan| plan.is_spoilt_by(mv, game.position()));
            let reluctance = CASTLE_LOYALTY + self.ability.temperature;
            scale.standard(line.score) - if is_unwelcome { reluctance } else { 0 }
        };
        let appeals: Vec<_> = lines.iter().map(appeal).collect();
        self.ability.draw(&appeals, self.random)
    }
}
