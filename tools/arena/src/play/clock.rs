//! The game clock.

use std::time::Duration;

use shogi_client::{Clocks, Go};
use shogi_core::Color;

use crate::plan::{TimeControl, milliseconds};

pub(super) struct GameClock {
    limits: [TimeControl; Color::COUNT],
    remaining: [Duration; Color::COUNT],
}

impl GameClock {
    pub(super) fn new(limits: [TimeControl; Color::COUNT]) -> Self {
        Self { limits, remaining: limits.map(|limits| milliseconds(limits.time)) }
    }

    /// The longest that `color`'s next move may take, if it is timed.
    pub(super) fn allowance(&self, color: Color) -> Option<Duration> {
        let limits = self.limits[color];
        let per_move = [limits.increment, limits.byoyomi, limits.movetime].map(milliseconds);
        (limits.has_clock() || limits.movetime > 0)
            .then(|| self.remaining[color] + per_move.iter().sum::<Duration>())
    }

    /// Charges `color` for a move.
    pub(super) fn charge(&mut self, color: Color, elapsed: Duration) {
        let credit = self.remaining[color] + milliseconds(self.limits[color].increment);
        self.remaining[color] = credit.saturating_sub(elapsed);
    }

    pub(super) fn go(&self, color: Color) -> Go {
        let limits = self.limits[color];
        let mut go = Go::default();
        go.clocks = limits.has_clock().then(|| {
            let mut clocks = Clocks::default();
            clocks.remaining = self.remaining;
            clocks.increment = self.limits.map(|limits| milliseconds(limits.increment));
            clocks.byoyomi = milliseconds(limits.byoyomi);
            clocks
        });
        go.move_time = (limits.movetime > 0).then(|| milliseconds(limits.movetime));
        go.nodes = (limits.nodes > 0).then_some(limits.nodes);
        go.depth = (limits.depth > 0).then_some(limits.depth);
        go
    }
}

#[cfg(test)]
mod tests {
    use Color::{Black, White};

    use super::*;

    #[test]
    fn an_increment_can_be_spent_at_once_and_is_kept_if_not() {
        let mut clock = GameClock::new(
            [TimeControl { time: 1000, increment: 100, ..TimeControl::default() }; 2],
        );
        assert_eq!(clock.allowance(Black), Some(milliseconds(1100)));
        clock.charge(Black, milliseconds(30));
        assert_eq!(clock.go(White).to_string(), "go btime 1070 wtime 1000 binc 100 winc 100");
        clock.charge(White, milliseconds(1150));
        assert_eq!(clock.allowance(White), Some(milliseconds(100)));
    }

    #[test]
    fn byoyomi_follows_the_main_time_and_is_never_saved() {
        let mut clock =
            GameClock::new([TimeControl { time: 500, byoyomi: 100, ..TimeControl::default() }; 2]);
        for (elapsed, next_allowance) in [(200, 400), (350, 100), (10, 100)] {
            clock.charge(Black, milliseconds(elapsed));
            assert_eq!(clock.allowance(Black), Some(milliseconds(next_allowance)));
        }
        assert_eq!(clock.go(Black).to_string(), "go btime 0 wtime 500 byoyomi 100");
    }

    #[test]
    fn each_side_has_its_own_kind_of_limit() {
        let timed = TimeControl { movetime: 50, ..TimeControl::default() };
        let clock =
            GameClock::new([timed, TimeControl { nodes: 9, depth: 2, ..TimeControl::default() }]);
        assert_eq!(Color::ALL.map(|side| clock.allowance(side)), [Some(milliseconds(50)), None]);
        let lines = Color::ALL.map(|side| clock.go(side).to_string());
        assert_eq!(lines, ["go movetime 50", "go nodes 9 depth 2"]);
    }
}
