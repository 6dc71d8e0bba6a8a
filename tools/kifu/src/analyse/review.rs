//! From an analysis to a judgement of each move, in words.

use shogi_core::{Color, Game, Move};
use shogi_formats::{Record, Termination, japanese};

use super::{
    analysis::{Fault, GameAnalysis, Opinion},
    evaluation,
};
use crate::{language::t, words};

/// A game and what was found in it. A ply counts the moves played, so ply 0 is the start.
pub(super) struct Review<'a> {
    pub(super) record: &'a Record,
    pub(super) game: Game,
    pub(super) analysis: GameAnalysis,
    /// In the order of the game.
    pub(super) findings: Vec<Finding>,
}

/// A choice that could have been better.
pub(super) struct Finding {
    /// The position in which it was made.
    pub(super) ply: usize,
    pub(super) color: Color,
    pub(super) fault: Fault,
    /// The player's chance of winning, before and after.
    pub(super) chances: [f64; 2],
    /// What it was judged by. In a handicap game that is not the fall in `chances`.
    pub(super) loss: f64,
}

impl Finding {
    /// Such as `62% → 18%`.
    pub(super) fn swing(&self) -> String {
        format!("{:.0}% → {:.0}%", 100.0 * self.chances[0], 100.0 * self.chances[1])
    }
}

/// Such as `1 blunder, 2 inaccuracies`.
pub(super) fn fault_counts(count: impl Fn(Fault) -> usize) -> String {
    let made = Fault::ALL.into_iter().filter(|&fault| count(fault) > 0);
    let phrases: Vec<_> = made.map(|fault| fault.counted(count(fault))).collect();
    if phrases.is_empty() { t!("no-mistakes") } else { phrases.join(&t!("comma")) }
}

impl<'a> Review<'a> {
    pub(super) fn new(record: &'a Record, analysis: GameAnalysis) -> Self {
        let mut review = Self { record, game: record.game(), analysis, findings: Vec::new() };
        review.findings = (0..=review.last()).filter_map(|ply| review.judge(ply)).collect();
        let least = review.analysis.least_sure_loss(&review.game);
        review.findings.retain(|found| found.fault == Fault::MissedMate || found.loss >= least);
        review
    }

    fn judge(&self, ply: usize) -> Option<Finding> {
        let color = self.game.positions()[ply].side_to_move();
        let before = self.chance(ply, color);
        if ply == self.last() {
            // Players do resign, or lose on time, with a mate on the board.
            let is_missed =
                self.opinion(ply).is_missed_mate && self.record.winner() == Some(!color);
            let (fault, chances) = (Fault::MissedMate, [before, 0.0]);
            return is_missed.then_some(Finding { ply, color, fault, chances, loss: before });
        }
        let (fault, loss) =
            self.analysis.fault(&self.game, ply).zip(self.analysis.loss(&self.game, ply))?;
        Some(Finding { ply, color, fault, chances: [before, self.chance(ply + 1, color)], loss })
    }

    /// The ply of the final position.
    pub(super) fn last(&self) -> usize {
        self.game.moves().len()
    }

    pub(super) fn opinion(&self, ply: usize) -> &Opinion {
        &self.analysis.opinions[ply]
    }

    pub(super) fn chance(&self, ply: usize, color: Color) -> f64 {
        self.analysis.odds.chance(self.opinion(ply).evaluation, color)
    }

    /// The finding about the choice that was made at `ply`.
    pub(super) fn finding(&self, ply: usize) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.ply == ply)
    }

    /// `color`'s `top` costliest mistakes and every mate that they missed, the worst first.
    pub(super) fn highlights(&self, color: Color, top: usize) -> Vec<&Finding> {
        let mut own: Vec<_> =
            self.findings.iter().filter(|finding| finding.color == color).collect();
        own.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        let mut places = 0..top;
        own.retain(|finding| finding.fault == Fault::MissedMate || places.next().is_some());
        own
    }

    /// Such as `1 blunder, 2 inaccuracies`.
    pub(super) fn fault_counts(&self, color: Color) -> String {
        let own = || self.findings.iter().filter(|finding| finding.color == color);
        fault_counts(|fault| own().filter(|finding| finding.fault == fault).count())
    }

    /// The finding's swing, and its loss where that is another figure.
    pub(super) fn swing(&self, finding: &Finding) -> String {
        let swing = finding.swing();
        if self.is_handicap() && finding.fault != Fault::MissedMate {
            let points = format!("{:.0}", 100.0 * finding.loss);
            return t!("swing-with-handicap", swing = swing, points = points);
        }
        swing
    }

    /// What was done at `ply`: a move in Japanese notation, or what ended the game.
    pub(super) fn choice(&self, ply: usize) -> String {
        match self.game.moves().get(ply) {
            Some(&mv) => japanese::describe(&self.game.positions()[ply], mv, self.previous(ply)),
            None => {
                words::termination(self.record.termination().unwrap_or(Termination::Interruption))
            }
        }
    }

    /// The engine's line from `ply`, in Japanese notation.
    pub(super) fn line(&self, ply: usize) -> Vec<String> {
        let position = &self.game.positions()[ply];
        japanese::describe_line(position, &self.opinion(ply).line, self.previous(ply))
    }

    /// What to call the engine's line where it improves on the game.
    pub(super) fn advice(&self, finding: &Finding) -> String {
        match finding.fault {
            Fault::MissedMate => t!("advice-mate", plies = self.opinion(finding.ply).line.len()),
            _ => t!("advice-better"),
        }
    }

    /// The move that led to `ply`, unless that was a pass.
    pub(super) fn previous(&self, ply: usize) -> Option<Move> {
        Some(self.game.moves()[ply.checked_sub(1)?]).filter(|mv| !mv.is_pass())
    }

    pub(super) fn is_handicap(&self) -> bool {
        evaluation::receiver(self.game.start()).is_some()
    }

    /// Black or White; in Japanese, a handicap game has other words.
    pub(super) fn side(&self, color: Color) -> String {
        match (evaluation::receiver(self.game.start()), color) {
            (Some(Color::Black), Color::Black) => t!("receiver"),
            (Some(Color::Black), Color::White) => t!("giver"),
            _ => words::side(color),
        }
    }

    /// Such as `▲ Habu`.
    pub(super) fn player(&self, color: Color) -> String {
        let name = self.record.player(color).map_or_else(|| self.side(color), str::to_owned);
        format!("{} {name}", ['▲', '△'][color])
    }

    /// Such as `98 moves, White wins by resignation`.
    pub(super) fn result(&self) -> String {
        let length = t!("length", moves = self.last());
        match (self.record.termination().map(words::termination), self.record.winner()) {
            (Some(how), Some(winner)) => {
                t!("result-won", length = length, side = self.side(winner), how = how)
            }
            (Some(how), None) => t!("result-undecided", length = length, how = how),
            (None, _) => length,
        }
    }
}

#[cfg(test)]
mod tests {
    use shogi_search::Scale;

    use super::*;
    use crate::analyse::evaluation::{Evaluation::Lead, Odds};

    #[test]
    fn a_small_loss_is_marked_only_by_an_engine_that_is_steady() {
        let game: Game = "startpos moves 7g7f 3c3d 2g2f 8c8d 2f2e 8d8e 9g9f".parse().unwrap();
        let odds = Odds::new(Scale::measure(|_| Ok::<_, ()>(300)).unwrap(), game.start(), Lead(0));
        for (wobble, marks) in [(10, 1), (70, 0)] {
            // It agrees with all but the last move, which loses 11 points.
            let leads = [0, wobble, 0, wobble, 0, wobble, 0, -200];
            let choices = game.moves()[..6]
                .iter()
                .copied()
                .chain(["6i7h", "4a3b"].map(|mv| mv.parse().unwrap()));
            let opinions =
                leads.into_iter().zip(choices).map(|(lead, mv)| Opinion::new(Lead(lead), vec![mv]));
            let analysis = GameAnalysis { odds, opinions: opinions.collect() };
            assert_eq!(Review::new(&Record::from(&game), analysis).findings.len(), marks);
        }
    }
}
