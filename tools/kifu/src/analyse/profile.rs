//! One player's figures over many games.

use std::{cmp::Reverse, collections::BTreeMap};

use serde::Serialize;
use shogi_core::Color;

use super::{
    figures::{GameFigures, Marks, PhaseMarks},
    json,
    opening::Opening,
};
use crate::{language::t, words};

#[derive(Serialize)]
pub(super) struct Profile {
    /// Without a rank or rating. Black and White count as two players where they have no name.
    pub(super) name: Option<String>,
    #[serde(flatten)]
    pub(super) results: Results,
    pub(super) marks: PhaseMarks,
    /// The most played first.
    pub(super) openings: Vec<OpeningResults>,
    /// In the order of the games.
    pub(super) history: Vec<Appearance>,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Results {
    pub(super) games: usize,
    pub(super) wins: usize,
    pub(super) losses: usize,
}

#[derive(Serialize)]
pub(super) struct OpeningResults {
    opening: Option<Opening>,
    /// Whether it is a ranging rook that the opponent played.
    against: bool,
    #[serde(flatten)]
    pub(super) results: Results,
    pub(super) marks: Marks,
}

#[derive(Clone, Copy, Serialize)]
pub(super) struct Appearance {
    /// The game's place among all the games, from 0.
    pub(super) game: usize,
    #[serde(with = "json::SideJson")]
    pub(super) side: Color,
}

impl Profile {
    /// Everyone who played in `games`, those with the most games first.
    pub(super) fn all(games: &[GameFigures]) -> Vec<Self> {
        let mut histories = BTreeMap::<_, Vec<_>>::new();
        for (game, figures) in games.iter().enumerate() {
            for side in Color::ALL {
                let name = figures.side(side).name.as_deref().map(bare_name);
                histories
                    .entry(name.ok_or(side.index()))
                    .or_default()
                    .push(Appearance { game, side });
            }
        }
        let mut profiles: Vec<_> = histories
            .into_iter()
            .map(|(name, history)| Self::new(name.ok(), history, games))
            .collect();
        profiles.sort_by_key(|profile| (profile.name.is_none(), Reverse(profile.results.games)));
        profiles
    }

    fn new(name: Option<&str>, history: Vec<Appearance>, games: &[GameFigures]) -> Self {
        let (mut results, mut marks) = (Results::default(), PhaseMarks::default());
        let mut openings = BTreeMap::new();
        for &Appearance { game, side } in &history {
            let (game, own) = (&games[game], games[game].side(side));
            let opening = game.opening;
            let against = opening.is_some_and(Opening::is_ranging_rook)
                && !own.opening.is_some_and(Opening::is_ranging_rook);
            let row = openings.entry((opening, against)).or_insert_with(|| OpeningResults {
                opening,
                against,
                results: Results::default(),
                marks: Marks::default(),
            });
            row.results.count(game.winner, side);
            row.marks.add(own.marks.all);
            results.count(game.winner, side);
            marks.add(own.marks);
        }
        let mut openings: Vec<_> = openings.into_values().collect();
        openings.sort_by_key(|row| Reverse(row.results.games));
        Self { name: name.map(str::to_owned), results, marks, openings, history }
    }

    pub(super) fn title(&self) -> String {
        self.name.clone().unwrap_or_else(|| t!("unnamed", side = words::side(self.history[0].side)))
    }
}

impl Results {
    fn count(&mut self, winner: Option<Color>, side: Color) {
        self.games += 1;
        self.wins += usize::from(winner == Some(side));
        self.losses += usize::from(winner == Some(!side));
    }

    /// Such as `12 games: 7 won, 4 lost`.
    pub(super) fn in_words(self) -> String {
        t!("results", games = self.games, wins = self.wins, losses = self.losses)
    }
}

impl OpeningResults {
    pub(super) fn title(&self) -> String {
        match self.opening {
            Some(opening) if self.against => t!("opening-against", opening = opening.name()),
            Some(opening) => opening.name(),
            None => t!("opening-unknown"),
        }
    }
}

/// `name` without the rank or rating that sites add, which changes from game to game.
pub(super) fn bare_name(name: &str) -> &str {
    let is_rank = |word: &str| {
        let number = word.strip_suffix(['級', '段']).unwrap_or_default();
        !number.is_empty()
            && number.chars().all(|c| c.is_numeric() || "初一二三四五六七八九十".contains(c))
    };
    let is_rating = |word: &str| word.trim_start_matches('R').parse::<u16>().is_ok();
    let bracketed = name.strip_suffix([')', '）']).and_then(|rest| rest.rsplit_once(['(', '（']));
    let bare = match (bracketed, name.rsplit_once([' ', '　'])) {
        (Some((bare, word)), _) if is_rank(word) || is_rating(word) => bare.trim_end(),
        (_, Some((bare, word))) if is_rank(word) => bare.trim_end(),
        _ => name,
    };
    if bare.is_empty() { name } else { bare }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rank_or_rating_is_no_part_of_a_name() {
        for name in
            ["taro", "taro 二段", "taro　１級", "taro(1523)", "taro (R1523)", "taro（初段）"]
        {
            assert_eq!(bare_name(name), "taro");
        }
        for name in ["Narigoma level 5", "羽生 善治", "(1500)", "taro (Kyoto)"] {
            assert_eq!(bare_name(name), name);
        }
    }
}
