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
    /// The most that the clock has to give.
    ceiling: Duration,
}

/// A forced move is searched just long enough to have a score and a reply to ponder on.
const FORCED_MOVE_TIME: Duration = Duration::from_millis(5);

/// Longer clocks are cut to this, so that no sum of times can overflow.
const LONGEST_CLOCK: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// Far above what lets every move run to its hard limit.
const MAX_TIME_PERCENT: u32 = 10_000;

impl Budget {
    pub(crate) fn fixed(time: Duration, options: &Options) -> Self {
        Self::all_of(less_margin(time, options.network_delay), options)
    }

    fn all_of(time: Duration, options: &Options) -> Self {
        Self { least: options.minimum_time.min(time), soft: None, hard: time, ceiling: time }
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
            let usual = share.min(hard);
            let soft = usual.saturating_mul(options.time_percent.min(MAX_TIME_PERCENT)) / 100;
            Self { least: options.minimum_time.min(usual), soft: Some(soft), hard, ceiling }
        };
        let brief = FORCED_MOVE_TIME.max(budget.least).min(budget.hard);
        if forced { Self { soft: None, hard: brief, ..budget } } else { budget }
    }

    /// The budget that keeps to both.
    pub(crate) fn within(self, other: Self) -> Self {
        let (least, hard) = (self.least.min(other.least), self.hard.min(other.hard));
        Self {
            least,
            soft: self.soft.or(other.soft),
            hard,
            ceiling: self.ceiling.min(other.ceiling),
        }
    }

    /// What is left of the time that can be saved, once this much has been spent pondering.
    pub(crate) fn after_pondering(self, pondered: Duration) -> Self {
        match self.soft {
            Some(_) => Self { hard: self.hard.saturating_sub(pondered).max(self.least), ..self },
            None => self,
        }
    }

    /// The same with the least and the most time as high as they can be for the same charge.
    pub(crate) fn rounded(self, options: &Options) -> Self {
        let round = |time| last_moment_at_same_charge(time, options).min(self.ceiling);
        Self { least: round(self.least), hard: round(self.hard), ..self }
    }
}

/// How long a move that has taken `time` may go on before the referee charges more for it.
pub(crate) fn last_moment_at_same_charge(time: Duration, options: &Options) -> Duration {
    if !options.round_up_to_second {
        return time;
    }
    let delay = options.network_delay.min(LONGEST_CLOCK);
    let seconds = (time + delay).as_nanos().div_ceil(1_000_000_000).max(1);
    Duration::from_secs(seconds as u64) - delay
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
        let doubt = 1.7 - 1.2 * self.best_move_share;
        let stability = 1.3 - 0.08 * self.stable_iterations.min(6) as f32;
        let trouble = (1.0 + self.score_drop as f32 / 400.0).clamp(0.85, 1.5);
        doubt * stability * trouble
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
        let hard = Duration::from_millis(960);
        let all = Budget { least: Duration::ZERO, soft: None, hard, ceiling: hard };
        assert_eq!([plan(clock(0, 0, 1000)), plan(clock(0, 10, 1000))], [all; 2]);
        assert_eq!(plan(clock(0, 0, 50)).hard, Duration::from_millis(25));
    }

    #[test]
    fn no_clock_is_overrun_whatever_the_options_ask_for() {
        let options = Options {
            minimum_time: Duration::from_secs(2),
            time_percent: u32::MAX,
            round_up_to_second: true,
            ..Options::default()
        };
        let times = [0, 1, 30, 300, 10_000, u64::MAX];
        for remaining in times {
            for increment in times {
                for byoyomi in times {
                    for moves_to_go in [None, Some(0), Some(1), Some(40)] {
                        let clock = Clock { moves_to_go, ..clock(remaining, increment, byoyomi) };
                        let limit = (clock.remaining + clock.byoyomi).max(clock.increment);
                        let hard = Budget::plan(clock, 1, false, &options).rounded(&options).hard;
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

    #[test]
    fn the_percentage_scales_the_target_and_nothing_else() {
        let plan = |clock, time_percent| {
            let minimum_time = Duration::from_secs(2);
            let options = Options { minimum_time, time_percent, ..Options::default() };
            Budget::plan(clock, 30, false, &options)
        };
        let (main_time, byoyomi) = (clock(600_000, 0, 0), clock(0, 0, 10_000));
        let usual = plan(main_time, 100);
        assert_eq!(plan(main_time, 200), Budget { soft: usual.soft.map(|soft| soft * 2), ..usual });
        assert_eq!(plan(main_time, 10), Budget { soft: usual.soft.map(|soft| soft / 10), ..usual });
        assert_eq!(plan(byoyomi, 10), plan(byoyomi, 100));
    }

    #[test]
    fn rounding_stops_the_delay_short_of_a_whole_second_and_within_the_clock() {
        let network_delay = Duration::from_millis(120);
        let options = Options { round_up_to_second: true, network_delay, ..Options::default() };
        let round = |time| last_moment_at_same_charge(Duration::from_millis(time), &options);
        assert_eq!([0, 880, 881, 2500].map(|time| round(time).as_millis()), [880, 880, 1880, 2880]);

        let limits = |clock| {
            let budget = Budget::plan(clock, 30, false, &options).rounded(&options);
            [budget.least, budget.hard].map(|time| time.as_millis())
        };
        assert_eq!(limits(clock(60_000, 0, 0)), [880, 3880]);
        assert_eq!(limits(clock(500, 0, 0)), [380, 380]);
        let unrounded = plan(clock(60_000, 0, 0));
        assert_eq!(unrounded.rounded(&Options::default()), unrounded);
    }

    const ORDINARY: Confidence =
        Confidence { best_move_share: 0.6, stable_iterations: 3, score_drop: 0 };

    #[test]
    fn each_sign_of_doubt_stretches_the_time_and_each_of_certainty_shrinks_it() {
        let usual = ORDINARY.time_scale();
        assert!((0.9..1.1).contains(&usual), "{usual}");
        for (doubtful, certain) in [
            (
                Confidence { best_move_share: 0.2, ..ORDINARY },
                Confidence { best_move_share: 0.95, ..ORDINARY },
            ),
            (
                Confidence { stable_iterations: 0, ..ORDINARY },
                Confidence { stable_iterations: 9, ..ORDINARY },
            ),
            (
                Confidence { score_drop: 100, ..ORDINARY },
                Confidence { score_drop: -100, ..ORDINARY },
            ),
        ] {
            assert!(doubtful.time_scale() > 1.1 * usual, "{doubtful:?}");
            assert!(certain.time_scale() < 0.9 * usual, "{certain:?}");
        }
    }

    #[test]
    fn the_time_is_never_stretched_past_the_hard_limit_nor_shrunk_to_nothing() {
        let lost = Confidence { best_move_share: 0.0, stable_iterations: 0, score_drop: 64_000 };
        let won = Confidence { best_move_share: 1.0, stable_iterations: 200, score_drop: -64_000 };
        let budget = plan(clock(600_000, 0, 0));
        let [longest, shortest] = [lost, won].map(Confidence::time_scale);
        assert!(longest > 2.0 && budget.soft.unwrap().mul_f32(longest) <= budget.hard, "{longest}");
        assert!((0.25..0.5).contains(&shortest), "{shortest}");
    }
}
