//! The running score of a match.

use std::{fmt, ops::AddAssign};

use serde::Serialize;

use crate::elo::{Pentanomial, Points};

/// One side's results. As text it is `+3 -1 =0 (75.0%), Elo +190.8 [-67.9, +inf]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct MatchScore {
    /// The games that it won.
    pub wins: u64,
    /// The games that it lost.
    pub losses: u64,
    /// The games that were drawn.
    pub draws: u64,
    /// The pairs that are complete, from which the Elo comes.
    pub pentanomial: Pentanomial,
}

impl MatchScore {
    /// Counts both games of a pair, and the pair.
    pub fn add_pair(&mut self, games: [Points; 2]) {
        games.into_iter().for_each(|points| self.add_game(points));
        self.pentanomial.record(games);
    }

    /// Counts one game. Its pair, once that is complete, goes to [`Pentanomial::record`].
    pub fn add_game(&mut self, points: Points) {
        match points {
            Points::Loss => self.losses += 1,
            Points::Draw => self.draws += 1,
            Points::Win => self.wins += 1,
        }
    }

    /// How many games there are.
    pub fn games(&self) -> u64 {
        self.wins + self.losses + self.draws
    }

    /// One for a win, and a half for a draw.
    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// The share of the points, or a half before any game.
    pub fn share(&self) -> f64 {
        if self.games() == 0 { 0.5 } else { self.points() / self.games() as f64 }
    }

    /// The same results from the opponent's side.
    pub fn reversed(mut self) -> Self {
        self.pentanomial.0.reverse();
        Self { wins: self.losses, losses: self.wins, ..self }
    }
}

impl AddAssign for MatchScore {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.losses += other.losses;
        self.draws += other.draws;
        for (count, more) in self.pentanomial.0.iter_mut().zip(other.pentanomial.0) {
            *count += more;
        }
    }
}

impl fmt::Display for MatchScore {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { wins, losses, draws, pentanomial } = self;
        write!(out, "+{wins} -{losses} ={draws} ({:.1}%)", 100.0 * self.share())?;
        pentanomial.estimate().map_or(Ok(()), |estimate| write!(out, ", Elo {estimate}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_and_its_reverse_add_up_to_a_level_one() {
        let mut score = MatchScore::default();
        score.add_pair([Points::Win, Points::Draw]);
        score.add_game(Points::Win);
        assert_eq!(score.to_string(), "+2 -0 =1 (83.3%), Elo +190.8");
        score += score.reversed();
        assert_eq!((score.share(), score.pentanomial), (0.5, Pentanomial([0, 1, 0, 1, 0])));
    }
}
