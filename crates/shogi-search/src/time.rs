//! How long to think.

use std::time::Duration;

use crate::{Clock, Options};

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Budget {
    /// The search goes on for this long, however sure it is.
    pub(crate) least: Duration,
    /// What an ordinary move deserves; the search scales it and looks at it between iterations.
    /// There is none when time that is saved would be lost.
    pub(crate) soft: Option<Duration>,
    /// The search never goes on past this.
    pub(crate) hard: Duration,
}

/// A forced move is searched just long enough to have a score and a reply to ponder on.
const FORCED_MOVE_TIME: Duration = Duration::from_millis(5);

/// Longer clocks are cut to this, so that no sum of times can overflow.
const LONGEST_CLOCK: Duration = Duration::from_secs(365 * 24 * 60 * 60);

impl Budget {
    pub(crate) fn fixed(time: Duration, options: &Options) -> Self {
        Self::all_of(less_margin(time, options.network_delay), options)
    }

    fn all_of(time: Duration, options: &Options) -> Self {
        Self { least: options.minimum_time.min(time), soft: None, hard: time }
    }

    pub(crate) fn plan(clock: Clock, move_number: u32, forced: bool, options: &Options) -> Self {
        let [remaining, increment, byoyomi] =
            [clock.remaining, clock.increment, clock.byoyomi].map(|time| time.min(LONGEST_CLOCK));
        // Clients disagree on whether `remaining` includes this move's increment. This is safe
        // under both readings.
        let available = (remaining + byoyomi).max(increment);
        let margin = options.forfeit_margin.max(options.network_delay).min(LONGEST_CLOCK);
        let ceiling = less_margin(available, margin);
        let budget = if remaining + increment < byoyomi.mul_f32(1.2) {
            Self::all_of(ceiling, options)
        } else {
            // Without byoyomi an empty clock loses, so a few margins' worth is never planned with.
            let reserve = if byoyomi.is_zero() { 4 * margin } else { Duration::ZERO };
            let spendable = less_margin(remaining, reserve);
            let income = byoyomi + increment.mul_f32(if remaining > reserve { 0.8 } else { 0.4 });
            let moves = moves_to_plan_for(clock, move_number);
            let share = less_margin(spendable / moves + income, options.network_delay);
            let hard = (4 * share).min(spendable / moves.min(3) + income).min(ceiling);
            // A minimum above the share would empty the clock within a few moves.
            let soft = share.min(hard);
            Self { least: options.minimum_time.min(soft), soft: Some(soft), hard }
        };
        let brief = FORCED_MOVE_TIME.max(budget.least).min(budget.hard);
        if forced { Self { soft: None, hard: brief, ..budget } } else { budget }
    }

    /// The budget that keeps to both.
    pub(crate) fn within(self, other: Self) -> Self {
        let (least, hard) = (self.least.min(other.least), self.hard.min(other.hard));
        Self { least, soft: self.soft.or(other.soft), hard }
    }

    /// What is left of the time that can be saved, once this much has been spent pondering.
    pub(crate) fn after_pondering(self, pondered: Duration) -> Self {
        match self.soft {
            Some(_) => Self { hard: self.hard.saturating_sub(pondered).max(self.least), ..self },
            None => self,
        }
    }
}

/// A margin never takes more than half, so that a short clock still gets a real search.
fn less_margin(time: Duration, margin: Duration) -> Duration {
    time - margin.min(time / 2)
}

/// How many more of our moves main time is shared between.
fn moves_to_plan_for(clock: Clock, move_number: u32) -> u32 {
    let expected = 48_u32.saturating_sub(move_number / 4).max(18);
    let sudden_death = clock.increment.is_zero() && clock.byoyomi.is_zero();
    let planned = if sudden_death { expected + 16 } else { expected };
    clock.moves_to_go.filter(|&moves| moves > 0).map_or(planned, |moves| moves.min(planned))
}

/// How settled the search's choice is after an iteration.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Confidence {
    /// The part of all nodes that went into the best move. It is high when others fail quickly.
    pub(crate) best_move_share: f32,
    /// The iterations for which the best move has stayed the same.
    pub(crate) stable_iterations: u32,
    /// How far the score has fallen over the last few iterations.
    pub(crate) score_drop: i32,
}

impl Confidence {
    /// The multiple of the soft budget after which no iteration starts.
    pub(crate) fn time_scale(self) -> f32 {
        let effort = 1.7 - 1.2 * self.best_move_share;
        let stability = 1.3 - 0.08 * self.stable_iterations.min(6) as f32;
        let trouble = (1.0 + self.score_drop as f32 / 400.0).clamp(0.85, 1.5);
        effort * stability * trouble
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(remaining: u64, increment: u64, byoyomi: u64) -> Clock {
        let [remaining, increment, byoyomi] =
            [remaining, increment, byoyomi].map(Duration::from_millis);
        Clock { remaining, increment, byoyomi, moves_to_go: None }
    }

    fn plan(clock: Clock) -> Budget {
        Budget::plan(clock, 30, false, &Options::default())
    }

    #[test]
    fn byoyomi_is_used_up_to_the_margin() {
        let all = Budget { least: Duration::ZERO, soft: None, hard: Duration::from_millis(960) };
        assert_eq!([plan(clock(0, 0, 1000)), plan(clock(0, 10, 1000))], [all; 2]);
        assert_eq!(plan(clock(0, 0, 50)).hard, Duration::from_millis(25));
    }

    #[test]
    fn no_clock_is_overrun_even_with_a_long_minimum_time() {
        let options = Options { minimum_time: Duration::from_secs(2), ..Options::default() };
        let times = [0, 1, 30, 300, 10_000, u64::MAX];
        for remaining in times {
            for increment in times {
                for byoyomi in times {
                    for moves_to_go in [None, Some(0), Some(1), Some(40)] {
                        let clock = Clock { moves_to_go, ..clock(remaining, increment, byoyomi) };
                        let limit = (clock.remaining + clock.byoyomi).max(clock.increment);
                        let hard = Budget::plan(clock, 1, false, &options).hard;
                        assert!(hard < limit || hard.is_zero(), "{clock:?}");
                    }
                }
            }
        }
    }

    #[test]
    fn a_long_minimum_time_does_not_empty_the_clock() {
        let options = Options { minimum_time: Duration::from_secs(2), ..Options::default() };
        let least = |clock, forced| Budget::plan(clock, 1, forced, &options).least;
        for forced in [false, true] {
            assert!(least(clock(10_000, 0, 0), forced) < Duration::from_millis(200));
            assert_eq!(least(clock(600_000, 0, 0), forced), options.minimum_time);
            assert_eq!(least(clock(0, 0, 10_000), forced), options.minimum_time);
        }
    }

    #[test]
    fn pondering_saves_main_time_but_not_byoyomi() {
        let hard = |clock| plan(clock).after_pondering(Duration::from_secs(3)).hard.as_millis();
        assert_eq!([hard(clock(12_000, 0, 0)), hard(clock(0, 0, 1000))], [0, 960]);
    }

    #[test]
    fn an_increment_alone_is_a_playable_clock() {
        assert!(plan(clock(0, 1000, 0)).hard >= Duration::from_millis(300));
    }

    #[test]
    fn ten_seconds_last_a_long_game() {
        let mut clock = clock(10_000, 0, 0);
        for move_number in (1..256).step_by(2) {
            let budget = Budget::plan(clock, move_number, false, &Options::default());
            let spent = budget.soft.unwrap().mul_f32(1.3) + Duration::from_millis(1);
            clock.remaining = clock.remaining.checked_sub(spent).expect("time is left");
        }
        assert!(clock.remaining < Duration::from_secs(2), "most of the time is used");
    }
}
