//! The running totals of a run. They do not depend on the order in which games end.

use std::collections::{BTreeMap, HashMap};

use shogi_core::Color;

use super::{
    GameResult,
    game_result::Effort,
    summary::{EngineSummary, PairingSummary, Score, SprtSummary, Summary},
};
use crate::{
    plan::Plan,
    play::Reason,
    schedule::Schedule,
    statistics::{Hypothesis, Pentanomial},
};

pub(crate) struct Standings<'a> {
    plan: &'a Plan,
    schedule: &'a Schedule,
    /// The games of the schedule that have not been added.
    missing: u64,
    /// For each pairing, from the side of its earlier engine.
    tallies: Vec<Tally>,
    /// For each engine.
    efforts: Vec<Effort>,
    faults: Vec<BTreeMap<Reason, u64>>,
    by_color: Tally,
    endings: BTreeMap<Reason, u64>,
    /// The half points of pairs that have one game so far.
    half_pairs: HashMap<u64, usize>,
    test: Test,
}

/// One side's results.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// Losses, draws and wins: indexed by half points.
    pub(super) games: [u64; 3],
    pub(super) pairs: Pentanomial,
}

/// The pairs that the SPRT has seen. It takes them in the order in which they were begun: in the
/// order in which they end, quick results would count first and bias it.
#[derive(Default)]
struct Test {
    waiting: BTreeMap<u64, usize>,
    pairs: Pentanomial,
    accepted: Option<Hypothesis>,
}

impl<'a> Standings<'a> {
    pub(crate) fn new(plan: &'a Plan, schedule: &'a Schedule) -> Self {
        let engines = plan.conditions.engines.len();
        Self {
            plan,
            schedule,
            missing: schedule.game_count(),
            tallies: vec![Tally::default(); schedule.pairings.len()],
            efforts: vec![Effort::default(); engines],
            faults: vec![BTreeMap::new(); engines],
            by_color: Tally::default(),
            endings: BTreeMap::new(),
            half_pairs: HashMap::new(),
            test: Test::default(),
        }
    }

    /// Counts a game, which must not have been added before.
    pub(crate) fn add(&mut self, result: &GameResult) {
        let fixture = self.schedule.fixture(result.game);
        self.missing -= u64::from(self.schedule.contains(&fixture));
        *self.endings.entry(result.reason).or_default() += 1;
        for color in Color::ALL {
            let engine = fixture.engines[color];
            self.efforts[engine].add(result.effort[color]);
            if result.reason.is_fault() && result.winner() == Some(!color) {
                *self.faults[engine].entry(result.reason).or_default() += 1;
            }
        }

        let half_points =
            |color| result.winner().map_or(1, |winner| 2 * usize::from(winner == color));
        self.by_color.games[half_points(Color::Black)] += 1;
        let earned = half_points(fixture.first_plays);
        let tally = &mut self.tallies[fixture.pairing];
        tally.games[earned] += 1;
        match self.half_pairs.remove(&fixture.pair) {
            Some(earlier) => {
                tally.pairs.record(earlier + earned);
                self.advance_test(fixture.pair, earlier + earned);
            }
            None => drop(self.half_pairs.insert(fixture.pair, earned)),
        }
    }

    fn advance_test(&mut self, pair: u64, half_points: usize) {
        let Some(sprt) = self.plan.conditions.sprt else { return };
        let test = &mut self.test;
        test.waiting.insert(pair, half_points);
        while test.accepted.is_none()
            && let Some(half_points) = test.waiting.remove(&test.pairs.pairs())
        {
            test.pairs.record(half_points);
            test.accepted = sprt.accepted(test.pairs);
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.missing == 0 || self.test.accepted.is_some()
    }

    pub(crate) fn summary(&self) -> Summary {
        let engines = &self.plan.conditions.engines;
        let mut totals = vec![Tally::default(); engines.len()];
        let mut pairings = Vec::new();
        for (&[first, second], &tally) in self.schedule.pairings.iter().zip(&self.tallies) {
            totals[first].add(tally);
            totals[second].add(tally.reversed());
            pairings.push(PairingSummary { engines: [first, second], score: Score::of(tally) });
        }
        let engine_summary = |(index, total): (usize, Tally)| {
            let name = &engines[index].name;
            EngineSummary::new(name, total, self.faults[index].clone(), self.efforts[index])
        };
        let games = self.by_color.games.iter().sum();
        let [white_wins, draws, black_wins] = self.by_color.games;
        Summary {
            finished: self.is_finished(),
            games,
            planned_games: games + self.missing,
            black_wins,
            white_wins,
            draws,
            endings: self.endings.clone(),
            engines: totals.into_iter().enumerate().map(engine_summary).collect(),
            pairings,
            sprt: self.plan.conditions.sprt.map(|test| SprtSummary {
                test,
                bounds: test.bounds(),
                llr: test.llr(self.test.pairs),
                pairs: self.test.pairs.pairs(),
                accepted: self.test.accepted,
            }),
        }
    }
}

impl Tally {
    fn add(&mut self, other: Self) {
        self.games.iter_mut().zip(other.games).for_each(|(count, more)| *count += more);
        self.pairs += other.pairs;
    }

    /// The same results from the opponent's side.
    fn reversed(mut self) -> Self {
        self.games.reverse();
        self.pairs.0.reverse();
        self
    }
}
