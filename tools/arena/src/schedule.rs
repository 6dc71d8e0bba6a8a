//! Which games there are. A game's number alone fixes its contestants, colours and opening, so a run
//! can be resumed or lengthened.
//!
//! Games come in pairs, and every pairing of engines plays one pair in each round.

use std::{collections::HashSet, num::NonZeroU64};

use shogi_core::Color;

use crate::plan::RunPlan;

pub(crate) struct Schedule {
    /// The engines that meet, the earlier one first.
    pub(crate) pairings: Vec<[usize; 2]>,
    games_per_pairing: u64,
    fixed_colors: bool,
}

/// One game of the schedule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fixture {
    pub(crate) number: NonZeroU64,
    /// From 0; shared by the two games of a pair.
    pub(crate) pair: u64,
    pub(crate) pairing: usize,
    pub(crate) engines: [usize; Color::COUNT],
    /// The colour of the pairing's earlier engine.
    pub(crate) first_plays: Color,
    pub(crate) opening: u64,
    /// How many games of this pairing come before.
    place: u64,
}

impl Schedule {
    pub(crate) fn of(plan: &RunPlan) -> Self {
        let conditions = &plan.conditions;
        let pairings = pairings(conditions.engines.len(), conditions.gauntlet);
        Self { pairings, games_per_pairing: plan.games, fixed_colors: conditions.fixed_colors }
    }

    pub(crate) fn game_count(&self) -> u64 {
        self.games_per_pairing * self.pairings.len() as u64
    }

    /// Every game that has not been `saved`, in the order of play.
    pub(crate) fn fixtures_except(
        &self,
        saved: HashSet<NonZeroU64>,
    ) -> impl Iterator<Item = Fixture> {
        let last = self.games_per_pairing.next_multiple_of(2) * self.pairings.len() as u64;
        let whole_rounds =
            (1..=last).filter_map(NonZeroU64::new).map(|number| self.fixture(number));
        whole_rounds.filter(move |game| self.contains(game) && !saved.contains(&game.number))
    }

    /// A folder may hold games that are not in the schedule, from a run that was longer.
    pub(crate) fn contains(&self, fixture: &Fixture) -> bool {
        fixture.place < self.games_per_pairing
    }

    pub(crate) fn fixture(&self, number: NonZeroU64) -> Fixture {
        let index = number.get() - 1;
        let (pair, leg) = (index / 2, index % 2);
        let per_round = self.pairings.len() as u64;
        let (round, pairing) = (pair / per_round, (pair % per_round) as usize);
        let place = 2 * round + leg;
        let [first, second] = self.pairings[pairing];
        let (first_plays, engines) = if leg == 0 && !self.fixed_colors {
            (Color::Black, [first, second])
        } else {
            (Color::White, [second, first])
        };
        let opening = if self.fixed_colors { place } else { round };
        Fixture { number, pair, pairing, engines, first_plays, opening, place }
    }
}

fn pairings(engines: usize, gauntlet: bool) -> Vec<[usize; 2]> {
    let firsts = 0..if gauntlet { 1 } else { engines };
    firsts.flat_map(|first| (first + 1..engines).map(move |second| [first, second])).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(
        engines: usize,
        games_per_pairing: u64,
        fixed_colors: bool,
    ) -> Vec<(u64, [usize; 2], u64)> {
        let schedule =
            Schedule { pairings: pairings(engines, true), games_per_pairing, fixed_colors };
        let fixtures = schedule.fixtures_except(HashSet::new());
        fixtures.map(|game| (game.number.get(), game.engines, game.opening)).collect()
    }

    #[test]
    fn a_round_robin_has_every_pairing_and_a_gauntlet_the_first_engines() {
        assert_eq!(pairings(3, false), [[0, 1], [0, 2], [1, 2]]);
        assert_eq!(pairings(3, true), [[0, 1], [0, 2]]);
    }

    #[test]
    fn each_opening_is_played_with_both_colours_in_every_pairing() {
        let first_round = [(1, [0, 1], 0), (2, [1, 0], 0), (3, [0, 2], 0), (4, [2, 0], 0)];
        assert_eq!(games(3, 2, false), first_round);
        assert_eq!(
            games(3, 3, false),
            [&first_round[..], &[(5, [0, 1], 1), (7, [0, 2], 1)]].concat()
        );
    }

    #[test]
    fn with_fixed_colours_each_game_has_its_own_opening() {
        assert_eq!(games(2, 3, true), [(1, [1, 0], 0), (2, [1, 0], 1), (3, [1, 0], 2)]);
    }
}
