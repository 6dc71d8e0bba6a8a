//! Searching every position of a game.

use std::sync::atomic::AtomicBool;

use anyhow::Result;
use shogi_core::{Game, Move, Position, Rules};
use shogi_mate::{Answer, Goal, Solver};
use shogi_search::Scale;

use super::{
    analysis::{Fault, GameAnalysis, Opinion},
    evaluation::{Evaluation, Odds},
    oracle::{Allowance, Oracle},
};

const SOLVER_MEGABYTES: usize = 16;
/// The mate solver gets this fraction of the search's allowance in each position...
const SOLVER_SHARE: u32 = 4;
/// ...but always enough for short mates.
const MIN_SOLVER_NODES: u64 = 5_000;
/// Before a move is marked, the positions before and after it get this many allowances more.
const CONFIRMATION: u32 = 4;
/// The far end of a line that is no mate is searched too lightly to be worth showing.
const MAX_LINE: usize = 8;
/// A search that is stopped as it changes its mind leaves a line too short to explain its move.
/// Small searches, which mostly read the table, carry it on to this length.
const MIN_LINE: usize = 5;
const CONTINUATION: Allowance = Allowance::Nodes(300);
/// A puzzle is solved by any of this many best moves that gives up no more than this chance.
const PUZZLE_MOVES: usize = 4;
const PUZZLE_TOLERANCE: f64 = 0.04;

/// What the game's move did to a mate by checks. Only what is proved is told to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum MateFate {
    Kept,
    Missed,
    Unknown,
}

pub(super) struct Analyst {
    oracle: Box<dyn Oracle>,
    allowance: Allowance,
    scale: Scale,
    solver: Solver,
}

impl Analyst {
    pub(super) fn new(oracle: Box<dyn Oracle>, allowance: Allowance, scale: Scale) -> Result<Self> {
        Ok(Self { oracle, allowance, scale, solver: Solver::new(SOLVER_MEGABYTES)? })
    }

    /// Analyses `game`, and calls `on_progress` once for each of its positions.
    ///
    /// It works from the end of the game backwards, so that the search of a position finds in its
    /// table what the move that was played led to.
    pub(super) fn study(
        &mut self,
        game: &Game,
        mut on_progress: impl FnMut(),
    ) -> Result<GameAnalysis> {
        self.oracle.begin_game()?;
        let mut opinions = vec![self.examine(&up_to(game, game.moves().len()), None, None)?];
        for (ply, &played) in game.moves().iter().enumerate().rev() {
            on_progress();
            let opinion = self.examine(&up_to(game, ply), Some(played), opinions.last_mut())?;
            opinions.push(opinion);
        }
        opinions.reverse();

        let odds = Odds::new(self.scale, game.start(), opinions[0].evaluation);
        let mut analysis = GameAnalysis { odds, opinions };
        self.confirm(game, &mut analysis)?;
        for ply in 0..game.positions().len() {
            analysis.opinions[ply].also_good = self.other_solutions(game, ply, &analysis)?;
        }
        on_progress();
        Ok(analysis)
    }

    /// `played` is the game's move from here, and `next` the opinion of where it leads.
    fn examine(
        &mut self,
        game: &Game,
        played: Option<Move>,
        next: Option<&mut Opinion>,
    ) -> Result<Opinion> {
        let position = game.position();
        if let Some(ending) = game.ending(Rules::default()).filter(|_| played.is_none()) {
            let evaluation = ending.winner().map_or(Evaluation::Lead(0), Evaluation::Won);
            return Ok(Opinion::new(evaluation, Vec::new()));
        }
        let Answer::Mate { line, .. } = self.solve(position, Goal::Shortest) else {
            // Some engines give no score for a forced move, which changes nothing.
            let unchanged = next.map_or(Evaluation::Lead(0), |next| next.evaluation);
            let opinion = self.search(game, self.allowance)?;
            return Ok(opinion.unwrap_or_else(|| Opinion::new(unchanged, Vec::new())));
        };
        let winner = position.side_to_move();
        let fate = match played {
            None => MateFate::Missed,
            Some(mv) if mv.is_pass() => MateFate::Unknown,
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
        let opinion = Opinion::new(Evaluation::Mate { winner, plies: line.len() }, line);
        Ok(Opinion { is_missed_mate: fate == MateFate::Missed, ..opinion })
    }

    /// Searches longer on both sides of each move that seems a mistake. That may clear the move,
    /// or throw suspicion on its neighbour, who is then heard in the same way.
    fn confirm(&mut self, game: &Game, analysis: &mut GameAnalysis) -> Result<()> {
        let is_proved = |opinion: &Opinion| {
            opinion.line.is_empty() || !matches!(opinion.evaluation, Evaluation::Lead(_))
        };
        let mut is_sure: Vec<_> = analysis.opinions.iter().map(is_proved).collect();
        loop {
            let suspects =
                (0..game.moves().len()).filter(|&ply| analysis.fault(game, ply).is_some());
            let Some(ply) = suspects.flat_map(|ply| [ply, ply + 1]).rfind(|&ply| !is_sure[ply])
            else {
                return Ok(());
            };
            is_sure[ply] = true;
            let allowance = self.allowance.times(CONFIRMATION);
            if let Some(opinion) = self.search(&up_to(game, ply), allowance)? {
                analysis.opinions[ply] = opinion;
            }
        }
    }

    /// If the position at `ply` makes a puzzle, the moves that solve it besides the best.
    fn other_solutions(
        &mut self,
        game: &Game,
        ply: usize,
        analysis: &GameAnalysis,
    ) -> Result<Vec<Move>> {
        let (position, opinion) = (&game.positions()[ply], &analysis.opinions[ply]);
        let mut moves = Vec::new();
        if opinion.is_missed_mate {
            moves.extend(
                position.legal_moves().into_iter().filter(|&mv| self.keeps_mate(position, mv)),
            );
        } else if analysis.fault(game, ply) == Some(Fault::Blunder) && self.oracle.is_flexible() {
            let lines = self.oracle.search(&up_to(game, ply), self.allowance, PUZZLE_MOVES)?;
            let is_good = |other: &&Opinion| {
                let mover = position.side_to_move();
                analysis.odds.loss(opinion.evaluation, other.evaluation, mover) <= PUZZLE_TOLERANCE
            };
            moves.extend(lines.iter().filter(is_good).filter_map(|other| other.line.first()));
        }
        moves.retain(|mv| opinion.line.first() != Some(mv) && game.moves().get(ply) != Some(mv));
        Ok(moves)
    }

    fn search(&mut self, game: &Game, allowance: Allowance) -> Result<Option<Opinion>> {
        let Some(mut opinion) = self.oracle.search(game, allowance, 1)?.into_iter().next() else {
            return Ok(None);
        };
        if matches!(opinion.evaluation, Evaluation::Lead(_)) {
            opinion.line.truncate(MAX_LINE);
            self.carry_on(game, &mut opinion.line)?;
        }
        Ok(Some(opinion))
    }

    fn carry_on(&mut self, game: &Game, line: &mut Vec<Move>) -> Result<()> {
        while line.len() < MIN_LINE && self.oracle.is_flexible() {
            let mut ahead = game.clone();
            line.iter().try_for_each(|&mv| ahead.play(mv))?;
            let opinions = self.oracle.search(&ahead, CONTINUATION, 1)?;
            let Some(&mv) = opinions.first().and_then(|best| best.line.first()) else { break };
            line.push(mv);
        }
        Ok(())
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

    /// Quicker than [`Self::fate_after`], as it gives up at the first doubt.
    fn keeps_mate(&mut self, position: &Position, mv: Move) -> bool {
        let checked = after(position, mv);
        checked.in_check()
            && checked.legal_moves().into_iter().all(|reply| {
                matches!(self.solve(&after(&checked, reply), Goal::FirstProof), Answer::Mate { .. })
            })
    }

    fn solve(&mut self, position: &Position, goal: Goal) -> Answer {
        let mut limits = shogi_mate::Limits::default();
        limits.goal = goal;
        match self.allowance {
            Allowance::Nodes(nodes) => {
                limits.nodes = Some((nodes / u64::from(SOLVER_SHARE)).max(MIN_SOLVER_NODES));
            }
            Allowance::Time(time) => limits.time = Some(time / SOLVER_SHARE),
        }
        self.solver.solve(position, &limits, &AtomicBool::new(false), |_| {})
    }
}

fn after(position: &Position, mv: Move) -> Position {
    let mut next = position.clone();
    next.make(mv);
    next
}

/// `game` as far as `ply`, from after its last pass: no repetition reaches over one, and few
/// engines read one.
fn up_to(game: &Game, ply: usize) -> Game {
    let first = game.moves()[..ply].iter().rposition(|mv| mv.is_pass()).map_or(0, |pass| pass + 1);
    let mut part = Game::new(game.positions()[first].clone());
    for &mv in &game.moves()[first..ply] {
        part.play(mv).expect("a game holds only legal moves");
    }
    part
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Sees the first move lose a piece in a short search, and in a long one if `is_real`.
    struct Doubter {
        is_real: bool,
    }

    impl Oracle for Doubter {
        fn begin_game(&mut self) -> Result<()> {
            Ok(())
        }

        fn search(&mut self, game: &Game, allowance: Allowance, _: usize) -> Result<Vec<Opinion>> {
            let sees_loss = self.is_real || matches!(allowance, Allowance::Nodes(1));
            let (lead, mv) = match game.moves() {
                [] => (0, "2g2f"),
                _ => (if sees_loss { -900 } else { 0 }, "3c3d"),
            };
            Ok(vec![Opinion::new(Evaluation::Lead(lead), vec![mv.parse()?])])
        }

        fn is_flexible(&self) -> bool {
            false
        }
    }

    #[test]
    fn a_move_is_marked_only_if_a_longer_search_agrees() {
        let game = "startpos moves 7g7f".parse().unwrap();
        let scale = Scale::measure(|_| Ok::<_, ()>(300)).unwrap();
        for (is_real, fault) in [(true, Some(Fault::Blunder)), (false, None)] {
            let oracle = Box::new(Doubter { is_real });
            let mut analyst = Analyst::new(oracle, Allowance::Nodes(1), scale).unwrap();
            assert_eq!(analyst.study(&game, || {}).unwrap().fault(&game, 0), fault);
        }
    }
}
