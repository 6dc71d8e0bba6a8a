//! Noticing that two engines meet in the same position again, which tells nothing new.

use std::collections::HashSet;

use shogi_core::Color;

use crate::{openings::Openings, play::PlayedGame, schedule::Fixture};

pub(crate) struct Repeats {
    listed: Option<u64>,
    /// The contestants and the first position of each game so far; none once there was a repeat.
    starts: Option<HashSet<([usize; Color::COUNT], u64)>>,
}

impl Repeats {
    pub(crate) fn new(openings: &Openings) -> Self {
        Self { listed: openings.count(), starts: Some(HashSet::new()) }
    }

    /// Notes a game, and says whether it is the first whose start has been played before.
    pub(crate) fn is_first(&mut self, fixture: Fixture, played: &PlayedGame) -> bool {
        let start = &played.game.positions()[played.game.moves().len() - played.thoughts.len()];
        // A run that was resumed has not seen its earlier games.
        let has_run_out = self.listed.is_some_and(|count| fixture.opening >= count);
        let repeats = |starts: &mut HashSet<_>| {
            has_run_out || !starts.insert((fixture.engines, start.key().full()))
        };
        self.starts.take_if(repeats).is_some()
    }
}
