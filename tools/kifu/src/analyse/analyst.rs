//! Searching every position of a game.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use shogi_core::{Game, Move, Position};
use shogi_mate::{Answer, Goal, Solver};
use shogi_search::{Control, Decision, Limits, Options, Searcher};

use super::evaluation::Evaluation;

const SOLVER_MEGABYTES: usize = 16;
/// The mate solver gets this fraction of the search's effort in each position...
const SOLVER_SHARE: u32 = 4;
/// ...but always enough for short mates.
const MIN_SOLVER_NODES: u64 = 5_000;
/// The far end of a line that is no mate is searched too lightly to be worth showing.
const MAX_LINE: usize = 8;
/// A search that is stopped as it changes its mind leaves a line too short to explain its move.
/// Small searches, which mostly read the table, carry it on to this length.
const MIN_LINE: usize = 5;
const CONTINUATION_DEPTH: u32 = 5;

/// What the engine thinks of one position.
pub(super) struct Opinion {
    pub(super) evaluation: Evaluation,
    /// The best play from here. It is empty if the game is over.
    pub(super) line: Vec<Move>,
    /// Whether `line` is a mate by checks alone that the game's next move does not keep.
    pub(super) is_missed_mate: bool,
}

/// What the game's move did to a mate by checks. Only what is proved is told to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MateFate {
    Kept,
    Missed,
    Unknown,
}

pub(super) struct Analyst {
    searcher: Searcher,
    limits: Limits,
    solver: Solver,
    solver_limits: shogi_mate::Limits,
}

impl Analyst {
    pub(super) fn new(searcher: Searcher, limits: Limits) -> Result<Self> {
        let mut solver_limits = shogi_mate::Limits::default();
        solver_limits.nodes =
            limits.nodes.map(|nodes| (nodes / u64::from(SOLVER_SHARE)).max(MIN_SOLVER_NODES));
        solver_limits.time = limits.move_time.map(|time| time / SOLVER_SHARE);
        Ok(Self { searcher, limits, solver: Solver::new(SOLVER_MEGABYTES)?, solver_limits })
    }

    /// An opinion of the start and of the position after each move.
    ///
    /// It works from the end of the game backwards, so that the search of a position finds in its
    /// table what the move that was played led to.
    pub(super) fn study(&mut self, mut game: Game, mut on_progress: impl FnMut()) -> Vec<Opinion> {
        let mut opinions = vec![self.examine(&game, None, None)];
        on_progress();
        while let Some(played) = game.take_back() {
            let opinion = self.examine(&game, Some(played), opinions.last_mut());
            opinions.push(opinion);
            on_progress();
        }
        opinions.reverse();
        opinions
    }

    /// `played` is the game's move from here, and `next` the opinion of where it leads.
    fn examine(
        &mut self,
        game: &Game,
        played: Option<Move>,
        next: Option<&mut Opinion>,
    ) -> Opinion {
        let position = game.position();
        let without_line = |evaluation| Opinion { evaluation, line: vec![], is_missed_mate: false };
        if let Some(ending) = game.ending(Options::default().rules).filter(|_| played.is_none()) {
            return without_line(ending.winner().map_or(Evaluation::Lead(0), Evaluation::Won));
        }
        let winner = position.side_to_move();
        if let Answer::Mate { line, .. } = self.solve(position, Goal::Shortest) {
            let fate = match played {
                None => MateFate::Missed,
                Some(mv) if line.first() == Some(&mv) => MateFate::Kept,
                Some(mv) => self.fate_after(position, mv),
            };
            // The search may be too shallow to see what the solver has proved.
            if fate == MateFate::Kept
                && let Some(next) = next
                && matches!(next.evaluation, Evaluation::Lead(_))
            {
                next.evaluation = Evaluation::Won(winner);
            }
            let evaluation = Evaluation::Mate { winner, plies: line.len() };
            return Opinion { evaluation, line, is_missed_mate: fate == MateFate::Missed };
        }

        let outcome =
            self.searcher.search(game, &self.limits, &Options::default(), &Control::new(), |_| {});
        let Some(best) = outcome.progress.lines.into_iter().next() else {
            let declares = outcome.decision == Decision::Declare;
            return without_line(Evaluation::Won(if declares { winner } else { !winner }));
        };
        let mut line = best.moves;
        if best.score.mate_plies().is_none() {
            line.truncate(MAX_LINE);
            self.carry_on(game, &mut line);
        }
        Opinion { evaluation: Evaluation::new(best.score, winner), line, is_missed_mate: false }
    }

    fn carry_on(&mut self, game: &Game, line: &mut Vec<Move>) {
        let (mut limits, options) = (self.limits.clone(), Options::default());
        limits.depth = Some(CONTINUATION_DEPTH);
        while line.len() < MIN_LINE {
            let mut ahead = game.clone();
            line.iter().for_each(|&mv| ahead.play(mv).expect("the search gives legal lines"));
            let outcome = self.searcher.search(&ahead, &limits, &options, &Control::new(), |_| {});
            let Decision::Play { best, .. } = outcome.decision else { break };
            line.push(best);
        }
    }

    /// What `mv` does to the mate that `position` has.
    fn fate_after(&mut self, position: &Position, mv: Move) -> MateFate {
        let checked = after(position, mv);
        if !checked.in_check() {
            return MateFate::Missed;
        }
        let mut fate = MateFate::Kept;
        for reply in checked.legal_moves() {
            match self.solve(&after(&checked, reply), Goal::FirstProof) {
                Answer::Mate { .. } => {}
                Answer::NoMate => return MateFate::Missed,
                Answer::Unknown => fate = MateFate::Unknown,
            }
        }
        fate
    }

    fn solve(&mut self, position: &Position, goal: Goal) -> Answer {
        self.solver_limits.goal = goal;
        self.solver.solve(position, &self.solver_limits, &AtomicBool::new(false), |_| {})
    }
}

fn after(position: &Position, mv: Move) -> Position {
    let mut next = position.clone();
    next.make(mv);
    next
}
