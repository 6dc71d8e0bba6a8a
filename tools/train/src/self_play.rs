//! One thread's games against itself: where they start, how they vary and when they end.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use shogi_core::{Game, Move, MoveClasses, Position};
use shogi_eval::{Evaluator, Network, native::win_rate};
use shogi_formats::training::{ScoredGame, ScoredMove};
use shogi_match::{Dice, opening};
use shogi_mate::{Answer, Goal, Solver};

use crate::{
    contestant::{self, Contestant, PROVEN_SCORE, Reply, SearchSize},
    data::is_quiet,
};

/// Most games stop at this score, a win rate of 98%: what would follow teaches little.
const WINNING_SCORE: i32 = 2100;

/// The share of games that go on to the mate, so that the network knows how to finish.
const PLAYED_OUT_SHARE: f64 = 0.25;

/// Each move has this chance of being a random one.
const RANDOM_MOVE_CHANCE: f64 = 0.015;

/// The share of games that branch off the one before. They skip the opening, where a short search
/// has the least to teach, and spend the time where games are decided.
const BRANCH_SHARE: f64 = 0.6;

/// No game branches off where one side leads by more than this.
const UNDECIDED_SCORE: i32 = 700;

/// The score of a mate at once.
const MATE_SCORE: i32 = 32_000;

pub(crate) struct SelfPlay {
    /// It is not cleared between games: that would cost more than several searches.
    contestant: Contestant,
    evaluator: Evaluator,
    solver: Solver,
    solver_limits: shogi_mate::Limits,
    dice: Dice,
    /// Where the next game starts, if it branches off the last.
    branch: Option<Position>,
}

impl SelfPlay {
    pub(crate) fn new(network: &Network, size: SearchSize, dice: Dice) -> Result<Self> {
        let mut solver_limits = shogi_mate::Limits::default();
        solver_limits.goal = Goal::FirstProof;
        solver_limits.nodes = Some(match size {
            SearchSize::Depth(depth) => 10 * u64::from(depth),
            SearchSize::Nodes(nodes) => nodes.div_ceil(8),
        });
        Ok(Self {
            contestant: Contestant::new(network, size),
            evaluator: Evaluator::new(network),
            solver: Solver::new(1)?,
            solver_limits,
            dice,
            branch: None,
        })
    }

    pub(crate) fn next_game(&mut self) -> ScoredGame {
        let mut game = self.start();
        let mut moves: Vec<_> =
            game.moves().iter().map(|&mv| ScoredMove { mv, score: None }).collect();
        let is_played_out = self.dice.chance(PLAYED_OUT_SHARE);
        let mut adjudicator =
            contestant::adjudicator(if is_played_out { PROVEN_SCORE } else { WINNING_SCORE });
        let winner = loop {
            let position = game.position();
            let (mover, number) = (position.side_to_move(), position.move_number());
            if let Some(line) = self.mate(position) {
                let score = (MATE_SCORE - line.len() as i32) as i16;
                moves.push(ScoredMove { mv: line[0], score: Some(score) });
                break Some(mover);
            }
            let (best, score) = match self.contestant.reply(&game) {
                Reply::Play(best, score) => (best, score),
                Reply::Over(winner) => break winner,
            };
            // In the middle of an exchange a random move would simply lose.
            let wanders = is_quiet(position, Some(best)) && self.dice.chance(RANDOM_MOVE_CHANCE);
            let played = match wanders.then(|| self.random_move(position)).flatten() {
                Some(mv) => ScoredMove { mv, score: None },
                None => ScoredMove { mv: best, score: Some(score as i16) },
            };
            game.play(played.mv).expect("the search plays legal moves");
            moves.push(played);
            if let Some(ruling) = adjudicator.observe(mover, number, played.score.map(i32::from)) {
                break ruling.winner();
            }
        };
        if self.dice.chance(BRANCH_SHARE) {
            self.branch = self.most_surprising(&game, &moves).cloned();
        }
        ScoredGame { start: game.start().clone(), moves, winner }
    }

    fn start(&mut self) -> Game {
        let Some(position) = self.branch.take() else {
            return opening::varied(&mut self.dice).game;
        };
        let mut game = Game::new(position);
        if let Some(mv) = self.random_move(game.position()) {
            game.play(mv).expect("the move was generated");
        }
        game
    }

    /// Half of these moves are harmless. The others are any at all, sacrifices and drops that give
    /// a piece away among them, as the search tries them everywhere.
    fn random_move(&mut self, position: &Position) -> Option<Move> {
        if self.dice.chance(0.5) {
            return opening::safe_move(position, &mut self.dice);
        }
        let moves = position.moves(MoveClasses::all() - MoveClasses::DECLINED_PROMOTIONS);
        (!moves.is_empty()).then(|| self.dice.pick(&moves))
    }

    /// A mate by checks, which the solver finds long before a short search would.
    fn mate(&mut self, position: &Position) -> Option<Vec<Move>> {
        match self.solver.solve(position, &self.solver_limits, &AtomicBool::new(false), |_| ()) {
            Answer::Mate { line, .. } => Some(line),
            _ => None,
        }
    }

    /// Of a few quiet and undecided positions of `game`, the one where the network was furthest
    /// from the search.
    fn most_surprising<'a>(
        &mut self,
        game: &'a Game,
        moves: &[ScoredMove],
    ) -> Option<&'a Position> {
        const CANDIDATES: usize = 8;
        let undecided = game.positions().iter().zip(moves).filter_map(|(position, played)| {
            let score = i32::from(played.score?);
            (is_quiet(position, Some(played.mv)) && score.abs() <= UNDECIDED_SCORE)
                .then_some((position, score))
        });
        let mut undecided: Vec<_> = undecided.collect();
        self.dice.shuffle(&mut undecided);
        let surprises = undecided.into_iter().take(CANDIDATES).map(|(position, score)| {
            self.evaluator.reset(position);
            (position, (win_rate(self.evaluator.evaluate(position)) - win_rate(score)).abs())
        });
        surprises.max_by(|left, right| left.1.total_cmp(&right.1)).map(|(position, _)| position)
    }
}
