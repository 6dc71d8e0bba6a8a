//! Ends games whose result both engines agree on. One engine alone can never claim a win.

use shogi_core::Color;
use shogi_usi::client::Score;

use super::{Outcome, Reason};
use crate::plan::Adjudication;

/// What one score says about the game.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opinion {
    Open,
    Level,
    WonBy(Color),
}

pub(super) struct Adjudicator {
    settings: Adjudication,
    opinion: Opinion,
    /// For how many plies in a row the opinion has been held.
    streak: u32,
}

impl Adjudicator {
    pub(super) fn new(settings: Adjudication) -> Self {
        Self { settings, opinion: Opinion::Open, streak: 0 }
    }

    /// Takes the score with which `mover` played move `number`.
    pub(super) fn observe(
        &mut self,
        mover: Color,
        number: u32,
        score: Option<Score>,
    ) -> Option<Outcome> {
        let opinion = score.map_or(Opinion::Open, |score| self.opinion_of(mover, score));
        self.streak = if opinion == self.opinion { self.streak + 1 } else { 1 };
        self.opinion = opinion;
        let winner = match opinion {
            _ if self.streak < 2 * self.settings.moves => return None,
            // Only the side to move can resign, which is how records will put it.
            Opinion::WonBy(winner) if winner == mover => Some(winner),
            Opinion::Level if number >= self.settings.draw_after => None,
            _ => return None,
        };
        Some(Outcome::new(winner, Reason::Adjudication))
    }

    fn opinion_of(&self, mover: Color, score: Score) -> Opinion {
        let (is_ahead, size) = match score {
            Score::Centipawns(centipawns) => (centipawns > 0, centipawns.unsigned_abs()),
            Score::Mate { winning, .. } => (winning, u32::MAX),
        };
        if self.settings.win.is_some_and(|win| size >= win) {
            Opinion::WonBy(if is_ahead { mover } else { !mover })
        } else if self.settings.draw.is_some_and(|draw| size <= draw) {
            Opinion::Level
        } else {
            Opinion::Open
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The move number and winner of the first verdict; Black gives the first score.
    fn verdict(scores: &[i32]) -> Option<(u32, Option<Color>)> {
        let settings = Adjudication { win: Some(1000), draw: Some(10), moves: 2, draw_after: 6 };
        let mut adjudicator = Adjudicator::new(settings);
        (1..).zip(Color::ALL.into_iter().cycle()).zip(scores).find_map(|((number, mover), &cp)| {
            let outcome = adjudicator.observe(mover, number, Some(Score::Centipawns(cp)))?;
            Some((number, outcome.winner))
        })
    }

    #[test]
    fn a_win_needs_both_engines_for_every_move_of_the_streak() {
        assert_eq!(verdict(&[-1000, 1000, -2000, 2000]), Some((4, Some(Color::White))));
        assert_eq!(verdict(&[1000, -1000, 1000, -1000, 1000]), Some((5, Some(Color::Black))));
        assert_eq!(verdict(&[1000, -1000, 1000, -999, 1000, -1000, 1000]), None);
        assert_eq!(verdict(&[5000; 8]), None, "each thinks that it is winning");
    }

    #[test]
    fn a_draw_waits_for_its_move_number() {
        assert_eq!(verdict(&[0, 10, -10, 0, 0, 0, 0]), Some((6, None)));
        assert_eq!(verdict(&[0, 0, 0, 11, 0, 0, 0]), None);
    }
}
