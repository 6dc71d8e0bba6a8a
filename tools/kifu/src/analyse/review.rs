//! From the engine's opinions to a judgement of each move.

use std::cmp::Ordering;

use shogi_core::{Color, Game, Move};
use shogi_formats::{Record, Termination, japanese};

use super::analyst::Opinion;

/// A game and what was found in it. A ply counts the moves played, so ply 0 is the start.
pub(super) struct Review<'a> {
    pub(super) record: &'a Record,
    pub(super) game: Game,
    /// By ply.
    pub(super) opinions: Vec<Opinion>,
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
    chances: (f64, f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Inaccuracy,
    Mistake,
    Blunder,
    MissedMate,
}

impl Fault {
    pub(super) const ALL: [Self; 4] =
        [Self::Blunder, Self::Mistake, Self::Inaccuracy, Self::MissedMate];

    /// The fault of a move that loses this much of the chance of winning.
    fn of_loss(loss: f64) -> Option<Self> {
        let grades = [(0.25, Self::Blunder), (0.15, Self::Mistake), (0.08, Self::Inaccuracy)];
        grades.into_iter().find(|&(least, _)| loss >= least).map(|(_, fault)| fault)
    }

    pub(super) fn name(self) -> &'static str {
        self.words()[0]
    }

    pub(super) fn plural(self) -> &'static str {
        self.words()[1]
    }

    pub(super) fn japanese_name(self) -> &'static str {
        self.words()[2]
    }

    pub(super) fn symbol(self) -> &'static str {
        self.words()[3]
    }

    fn words(self) -> [&'static str; 4] {
        match self {
            Self::Inaccuracy => ["inaccuracy", "inaccuracies", "疑問手", "?!"],
            Self::Mistake => ["mistake", "mistakes", "悪手", "?"],
            Self::Blunder => ["blunder", "blunders", "大悪手", "??"],
            Self::MissedMate => ["missed mate", "missed mates", "詰み逃し", "#"],
        }
    }
}

impl Finding {
    fn compare_loss(&self, other: &Self) -> Ordering {
        (self.chances.0 - self.chances.1).total_cmp(&(other.chances.0 - other.chances.1))
    }

    /// Such as `62% → 18%`.
    pub(super) fn swing(&self) -> String {
        format!("{:.0}% → {:.0}%", 100.0 * self.chances.0, 100.0 * self.chances.1)
    }
}

impl<'a> Review<'a> {
    pub(super) fn new(record: &'a Record, opinions: Vec<Opinion>) -> Self {
        let mut review = Self { record, game: record.game(), opinions, findings: Vec::new() };
        review.findings = (0..review.opinions.len()).filter_map(|ply| review.judge(ply)).collect();
        review
    }

    fn judge(&self, ply: usize) -> Option<Finding> {
        let (opinion, color) = (&self.opinions[ply], self.game.positions()[ply].side_to_move());
        let before = opinion.evaluation.chance(color);
        let Some(played) = self.game.moves().get(ply) else {
            // Players do resign, or lose on time, with a mate on the board.
            let is_missed = opinion.is_missed_mate && self.record.winner() == Some(!color);
            return is_missed.then_some(Finding {
                ply,
                color,
                fault: Fault::MissedMate,
                chances: (before, 0.0),
            });
        };
        // If the engine's own move turns out badly, the position was already worse than it thought.
        if opinion.line.first()? == played {
            return None;
        }
        let after = self.opinions[ply + 1].evaluation.chance(color);
        let fault = if opinion.is_missed_mate {
            Fault::MissedMate
        } else {
            Fault::of_loss(before - after)?
        };
        Some(Finding { ply, color, fault, chances: (before, after) })
    }

    /// The finding about the choice that was made at `ply`.
    pub(super) fn finding(&self, ply: usize) -> Option<&Finding> {
        self.findings.iter().find(|finding| finding.ply == ply)
    }

    /// `color`'s `top` costliest mistakes and every mate that they missed, the worst first.
    pub(super) fn highlights(&self, color: Color, top: usize) -> Vec<&Finding> {
        let mut own: Vec<_> =
            self.findings.iter().filter(|finding| finding.color == color).collect();
        own.sort_by(|a, b| b.compare_loss(a));
        let mut places = 0..top;
        own.retain(|finding| finding.fault == Fault::MissedMate || places.next().is_some());
        own
    }

    /// Such as `1 blunder, 2 inaccuracies`.
    pub(super) fn tally(&self, color: Color) -> String {
        let phrase = |fault: Fault| match self
            .findings
            .iter()
            .filter(|found| (found.color, found.fault) == (color, fault))
            .count()
        {
            0 => None,
            1 => Some(format!("1 {}", fault.name())),
            count => Some(format!("{count} {}", fault.plural())),
        };
        let phrases: Vec<_> = Fault::ALL.into_iter().filter_map(phrase).collect();
        if phrases.is_empty() { "no mistakes found".to_owned() } else { phrases.join(", ") }
    }

    /// What was done at `ply`: a move in Japanese notation, or what ended the game.
    pub(super) fn choice(&self, ply: usize) -> String {
        match self.game.moves().get(ply) {
            Some(&mv) => japanese::describe(&self.game.positions()[ply], mv, self.previous(ply)),
            None => self.record.termination().unwrap_or(Termination::Interruption).to_string(),
        }
    }

    /// The engine's line from `ply`, in Japanese notation.
    pub(super) fn line(&self, ply: usize) -> Vec<String> {
        japanese::describe_line(
            &self.game.positions()[ply],
            &self.opinions[ply].line,
            self.previous(ply),
        )
    }

    /// What to call the engine's line where it improves on the game.
    pub(super) fn advice(&self, finding: &Finding) -> String {
        match finding.fault {
            Fault::MissedMate => format!("Mate in {}", self.opinions[finding.ply].line.len()),
            _ => "Better".to_owned(),
        }
    }

    pub(super) fn previous(&self, ply: usize) -> Option<Move> {
        Some(self.game.moves()[ply.checked_sub(1)?])
    }

    /// Such as `▲ Habu`.
    pub(super) fn player(&self, color: Color) -> String {
        let name = self.record.player(color).map_or_else(|| color.to_string(), str::to_owned);
        format!("{} {name}", ['▲', '△'][color])
    }

    /// Such as `98 moves, White wins by resignation`.
    pub(super) fn result(&self) -> String {
        let length = match self.game.moves().len() {
            1 => "1 move".to_owned(),
            count => format!("{count} moves"),
        };
        match (self.record.termination(), self.record.winner()) {
            (Some(how), Some(winner)) => format!("{length}, {winner} wins by {how}"),
            (Some(how), None) => format!("{length}, {how}"),
            (None, _) => length,
        }
    }
}
