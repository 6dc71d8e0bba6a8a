//! The running totals of a run. They do not depend on the order in which games end.

use std::collections::{BTreeMap, HashMap};

use shogi_core::Color;
use shogi_match::{Hypothesis, MatchScore, Pentanomial, Points};

use super::{
    game_result::{GameResult, SearchTotals},
    summary::{EngineSummary, PairingSummary, SprtSummary, TournamentSummary},
};
use crate::{plan::RunPlan, play::Reason, schedule::Schedule};

pub(crate) struct Standings<'a> {
    plan: &'a RunPlan,
    schedule: &'a Schedule,
    /// The games of the schedule that have not been added.
    missing: u64,
    /// For each pairing, from the side of its earlier engine.
    scores: Vec<MatchScore>,
    /// For each engine.
    efforts: Vec<SearchTotals>,
    faults: Vec<BTreeMap<Reason, u64>>,
    black_score: MatchScore,
    endings: BTreeMap<Reason, u64>,
    /// What was earned in the pairs that have one game so far.
    half_pairs: HashMap<u64, Points>,
    test: Test,
}

/// The pairs that the SPRT has seen. It takes them in the order in which they were begun: in the
/// order in which they end, quick results would count first and bias it.
#[derive(Default)]
struct Test {
    waiting: BTreeMap<u64, [Points; 2]>,
    pairs: Pentanomial,
    accepted: Option<Hypothesis>,
}

impl<'a> Standings<'a> {
    pub(crate) fn new(plan: &'a RunPlan, schedule: &'a Schedule) -> Self {
        let engines = plan.conditions.engines.len();
        Self {
            plan,
            schedule,
            missing: schedule.game_count(),
            scores: vec![MatchScore::default(); schedule.pairings.len()],
            efforts: vec![SearchTotals::default(); engines],
            faults: vec![BTreeMap::new(); engines],
            black_score: MatchScore::default(),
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

        self.black_score.add_game(Points::of(Color::Black, result.winner()));
        let earned = Points::of(fixture.first_plays, result.winner());
        let score = &mut self.scores[fixture.pairing];
        score.add_game(earned);
        match self.half_pairs.remove(&fixture.pair) {
            Some(earlier) => {
                score.pentanomial.record([earlier, earned]);
                self.advance_test(fixture.pair, [earlier, earned]);
            }
            None => drop(self.half_pairs.insert(fixture.pair, earned)),
        }
    }

    fn advance_test(&mut self, pair: u64, games: [Points; 2]) {
        let Some(sprt) = self.plan.conditions.sprt else { return };
        let test = &mut self.test;
        test.waiting.insert(pair, games);
        while test.accepted.is_none()
            && let Some(games) = test.waiting.remove(&test.pairs.pairs())
        {
            test.pairs.record(games);
            test.accepted = sprt.accepted(test.pairs);
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.missing == 0 || self.test.accepted.is_some()
    }

    pub(crate) fn summary(&self) -> TournamentSummary {
        let engines = &self.plan.conditions.engines;
        let mut totals = vec![MatchScore::default(); engines.len()];
        let mut pairings = Vec::new();
        for (&[first, second], &score) in self.schedule.pairings.iter().zip(&self.scores) {
            totals[first] += score;
            totals[second] += score.reversed();
            pairings.push(PairingSummary { engines: [first, second], rated: score.into() });
        }
        let engine_summary = |(index, total): (usize, MatchScore)| {
            let name = &engines[index].name;
            EngineSummary::new(name, total, self.faults[index].clone(), self.efforts[index])
        };
        let games = self.black_score.games();
        let MatchScore { wins: black_wins, losses: white_wins, draws, .. } = self.black_score;
        TournamentSummary {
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
