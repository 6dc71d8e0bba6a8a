//! Levels of skill: how far the engine looks, and how loosely it chooses among what it sees.

use std::{fmt, str::FromStr};

use rand::{Rng, seq::IndexedRandom};

use crate::Limits;

/// How well a [`Player`](crate::Player) plays, from 1, a match for a beginner, to 20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SkillLevel(u8);

impl SkillLevel {
    /// Level 1.
    pub const WEAKEST: Self = Self(1);

    /// Level 20, the default: the search as it is.
    pub const FULL: Self = Self(ABILITIES.len() as u8 + 1);

    /// The level with this number, if there is one.
    pub const fn new(number: u8) -> Option<Self> {
        if Self::WEAKEST.0 <= number && number <= Self::FULL.0 { Some(Self(number)) } else { None }
    }

    /// The level's number.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// What holds the level back. Nothing does at full strength.
    pub(super) fn ability(self) -> Option<Ability> {
        ABILITIES.get(usize::from(self.0 - 1)).copied()
    }
}

impl Default for SkillLevel {
    fn default() -> Self {
        Self::FULL
    }
}

impl fmt::Display for SkillLevel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The text is not the number of a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is a number from {} to {}", SkillLevel::WEAKEST, SkillLevel::FULL)]
#[non_exhaustive]
pub struct UnknownLevel;

impl FromStr for SkillLevel {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Self, UnknownLevel> {
        text.parse().ok().and_then(Self::new).ok_or(UnknownLevel)
    }
}

/// The bounds of one level. None is a time, so a level is the same on every machine.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ability {
    pub(super) depth: u32,
    pub(super) nodes: u64,
    /// How many of the best moves are weighed.
    pub(super) candidates: usize,
    /// A move that is this many standard centipawns worse than another is chosen 1/e times as often.
    pub(super) temperature: i32,
    /// How many of a hundred moves get a second look.
    care: u32,
}

/// Levels 1 to 19. `docs/levels.md` has their measured strength.
const ABILITIES: [Ability; 19] = [
    ability(1, 4_000, 18, 400, 5),
    ability(1, 4_000, 16, 310, 13),
    ability(1, 4_000, 13, 250, 21),
    ability(1, 4_000, 11, 200, 29),
    ability(1, 4_000, 9, 160, 37),
    ability(1, 4_000, 7, 130, 46),
    ability(1, 4_000, 6, 108, 55),
    ability(1, 4_000, 5, 90, 64),
    ability(2, 4_000, 5, 80, 72),
    ability(2, 4_000, 4, 63, 80),
    ability(3, 4_000, 4, 48, 86),
    ability(4, 4_000, 3, 36, 92),
    ability(5, 5_000, 3, 27, 96),
    ability(6, 6_000, 3, 21, 100),
    ability(7, 7_000, 2, 18, 100),
    ability(8, 9_000, 2, 15, 100),
    ability(9, 12_000, 2, 12, 100),
    ability(10, 16_000, 2, 9, 100),
    ability(12, 22_000, 2, 6, 100),
];

/// A second look goes this many plies further than the first, with twice the nodes.
const SECOND_LOOK_PLIES: u32 = 4;

/// A second look is for large mistakes: no level minds a loss of up to this.
const SMALL_SLIP: i32 = 200;

const fn ability(
    depth: u32,
    nodes: u64,
    candidates: usize,
    temperature: i32,
    care: u32,
) -> Ability {
    Ability { depth, nodes, candidates, temperature, care }
}

impl Ability {
    /// The most standard centipawns that a chosen move may seem to lose, so that mistakes are many and
    /// small. Even at level 1 it is less than networks give for a bishop or a rook.
    fn worst_slip(self) -> i32 {
        (3 * self.temperature).min(500)
    }

    /// `limits`, and no further than this level looks.
    pub(super) fn bound(self, limits: &Limits) -> Limits {
        Limits {
            depth: Some(limits.depth.map_or(self.depth, |depth| depth.min(self.depth))),
            nodes: Some(limits.nodes.map_or(self.nodes, |nodes| nodes.min(self.nodes))),
            ..limits.clone()
        }
    }

    /// The same level when its opening is attacked, and it chooses more strictly.
    pub(super) fn alarmed(self) -> Self {
        Self { temperature: self.temperature / 4 + 1, ..self }
    }

    /// Draws whether this move gets a second look. Without one, a level would make the same
    /// mistake whenever the refutation lies just beyond its depth.
    pub(super) fn is_careful(self, random: &mut impl Rng) -> bool {
        random.random_ratio(self.care, 100)
    }

    /// The bounds of a second look.
    pub(super) fn further(self) -> Self {
        Self { depth: self.depth + SECOND_LOOK_PLIES, nodes: 2 * self.nodes, ..self }
    }

    /// The loss, in standard centipawns, for which a second look drops a move.
    pub(super) fn tolerance(self) -> i32 {
        self.worst_slip().max(SMALL_SLIP)
    }

    /// Draws the place of one of `scores`, which are in standard centipawns.
    pub(super) fn draw(self, scores: &[i32], random: &mut impl Rng) -> usize {
        let best = scores.iter().copied().max().unwrap_or(0);
        let plausible: Vec<_> = (scores.iter().map(|score| best - score).enumerate())
            .filter(|&(_, loss)| loss <= self.worst_slip())
            .collect();
        let weight =
            |&(_, loss): &(usize, i32)| f64::exp(-f64::from(loss) / f64::from(self.temperature));
        plausible.choose_weighted(random, weight).map_or(0, |&(place, _)| place)
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn each_level_looks_as_far_as_the_last_and_chooses_more_strictly() {
        for pair in ABILITIES.windows(2) {
            let [lower, higher] = [pair[0], pair[1]];
            assert!(lower.depth <= higher.depth && lower.nodes <= higher.nodes, "{pair:?}");
            assert!(lower.candidates >= higher.candidates, "{pair:?}");
            assert!(
                lower.temperature > higher.temperature && lower.care <= higher.care,
                "{pair:?}"
            );
        }
    }

    #[test]
    fn better_moves_are_drawn_more_often_and_blunders_never() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut counts = [0; 3];
        for _ in 0..1000 {
            counts[ABILITIES[0].draw(&[50, -350, -550], &mut random)] += 1;
        }
        assert!(counts[0] > 2 * counts[1] && counts[1] > 100 && counts[2] == 0, "{counts:?}");
    }

    #[test]
    fn only_one_to_twenty_are_levels() {
        assert_eq!("20".parse(), Ok(SkillLevel::FULL));
        assert_eq!("1".parse(), Ok(SkillLevel::WEAKEST));
        for text in ["0", "21", "-1", "300", "", "dan"] {
            assert_eq!(text.parse::<SkillLevel>(), Err(UnknownLevel));
        }
    }
}
