//! Ends games whose result both engines agree on. One engine alone can never claim a win.

use serde::Serialize;
use shogi_core::Color;

/// When scores end a game. The default never ends one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Adjudication {
    /// Both engines see one side at least this far ahead.
    pub win: Option<u32>,
    /// Both see neither side further ahead than this.
    pub draw: Option<u32>,
    /// For this many moves of each in a row.
    pub moves: u32,
    /// No draw is called before this move number.
    pub draw_after: u32,
}

/// A result that scores point to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Ruling {
    Win(Color),
    Draw,
}

impl Ruling {
    /// Who won, unless the game is drawn.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Win(winner) => Some(winner),
            Self::Draw => None,
        }
    }
}

/// Follows the scores of one game.
#[derive(Clone, Debug)]
pub struct Adjudicator {
    settings: Adjudication,
    /// What the last score pointed to.
    opinion: Option<Ruling>,
    /// For how many plies in a row that opinion has been held.
    streak: u32,
}

impl Adjudicator {
    /// The score of one who sees that they mate, which is past any threshold.
    pub const MATE: i32 = i32::MAX;

    /// For a game that has had no score yet.
    pub fn new(settings: Adjudication) -> Self {
        Self { settings, opinion: None, streak: 0 }
    }

    /// Takes the score, from its own side, with which `mover` played move `number`.
    pub fn observe(&mut self, mover: Color, number: u32, score: Option<i32>) -> Option<Ruling> {
        let opinion = score.and_then(|score| self.opinion_of(mover, score));
        self.streak = if opinion == self.opinion { self.streak + 1 } else { 1 };
        self.opinion = opinion;
        opinion.filter(|&ruling| match ruling {
            _ if self.streak / 2 < self.settings.moves => false,
            // Only the side to move can resign, which is how records will put it.
            Ruling::Win(winner) => winner == mover,
            Ruling::Draw => number >= self.settings.draw_after,
        })
    }

    fn opinion_of(&self, mover: Color, score: i32) -> Option<Ruling> {
        let size =
            if score.saturating_abs() == Self::MATE { u32::MAX } else { score.unsigned_abs() };
        if self.settings.win.is_some_and(|win| size >= win) {
            Some(Ruling::Win(if score > 0 { mover } else { !mover }))
        } else {
            self.settings.draw.is_some_and(|draw| size <= draw).then_some(Ruling::Draw)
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
            Some((number, adjudicator.observe(mover, number, Some(cp))?.winner()))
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
