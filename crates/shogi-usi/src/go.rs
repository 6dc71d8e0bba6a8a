//! The arguments of `go`.

use std::time::Duration;

use shogi_core::{Color, Move};
use shogi_search::Clock;

use crate::words::{Words, number};

/// Over a hundred days: more than any clock, and far from overflowing any sum of times.
const MAX_MILLISECONDS: i64 = 10_000_000_000;

/// What a `go` asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Goal {
    #[default]
    BestMove,
    /// A mate, within the time if one is given.
    Mate(Option<Duration>),
    /// The leaves at a depth, which has not been checked yet.
    Perft(Option<i64>),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Go {
    pub(crate) goal: Goal,
    pub(crate) ponder: bool,
    pub(crate) infinite: bool,
    pub(crate) depth: Option<u32>,
    pub(crate) nodes: Option<u64>,
    pub(crate) move_time: Option<Duration>,
    pub(crate) search_moves: Vec<Move>,
    /// Present once any clock word is. The others are then zero.
    clocks: Option<Clocks>,
    moves_to_go: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Clocks {
    remaining: [Duration; Color::COUNT],
    increment: [Duration; Color::COUNT],
    byoyomi: Duration,
}

impl Go {
    /// Skips unknown words. A limit whose number is missing is as low as it can be, so that a
    /// garbled `go` is answered early and not never.
    pub(crate) fn parse(mut words: Words<'_>) -> Self {
        let mut go = Self::default();
        while let Some(word) = words.next() {
            let number = words.next_as(number);
            let time = number.unwrap_or(0).clamp(0, MAX_MILLISECONDS).unsigned_abs();
            let time = Duration::from_millis(time);
            let count = number.unwrap_or(0).max(1).unsigned_abs();
            let small_count = u32::try_from(count).unwrap_or(u32::MAX);
            match word {
                "ponder" => go.ponder = true,
                "infinite" => go.infinite = true,
                "btime" => go.clocks().remaining[Color::Black] = time,
                "wtime" => go.clocks().remaining[Color::White] = time,
                "binc" => go.clocks().increment[Color::Black] = time,
                "winc" => go.clocks().increment[Color::White] = time,
                "byoyomi" => go.clocks().byoyomi = time,
                "movetime" | "rtime" => go.move_time = Some(time),
                "movestogo" if number > Some(0) => go.moves_to_go = Some(small_count),
                "depth" => go.depth = Some(small_count),
                "nodes" => go.nodes = Some(count),
                "mate" => go.goal = Goal::Mate(number.map(|_| time)),
                "perft" => go.goal = Goal::Perft(number),
                "searchmoves" => {
                    while let Some(mv) = words.next_as(|word| word.parse().ok()) {
                        go.search_moves.push(mv);
                    }
                }
                _ => {}
            }
        }
        go
    }

    fn clocks(&mut self) -> &mut Clocks {
        self.clocks.get_or_insert_default()
    }

    /// The clock of `mover`, if the command has clock words.
    pub(crate) fn clock(&self, mover: Color) -> Option<Clock> {
        self.clocks.map(|clocks| Clock {
            remaining: clocks.remaining[mover],
            increment: clocks.increment[mover],
            byoyomi: clocks.byoyomi,
            moves_to_go: self.moves_to_go,
        })
    }

    /// Whether time counts, or may begin to at any moment.
    pub(crate) fn is_on_the_clock(&self) -> bool {
        !self.infinite && (self.clocks.is_some() || self.move_time.is_some() || self.ponder)
    }

    /// Whether any word limits a search for the best move.
    pub(crate) fn has_limit(&self) -> bool {
        self.clocks.is_some()
            || self.move_time.is_some()
            || self.depth.is_some()
            || self.nodes.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn go(arguments: &str) -> Go {
        Go::parse(Words::new(arguments))
    }

    fn milliseconds(go: &Go, mover: Color) -> [u128; 3] {
        let clock = go.clock(mover).unwrap();
        [clock.remaining, clock.increment, clock.byoyomi].map(|time| time.as_millis())
    }

    #[test]
    fn each_side_gets_its_own_clock_in_any_order() {
        let go = go("wtime 600000 winc 7 byoyomi 50 btime 300 binc 9");
        assert_eq!(milliseconds(&go, Color::Black), [300, 9, 50]);
        assert_eq!(milliseconds(&go, Color::White), [600_000, 7, 50]);
    }

    #[test]
    fn a_missing_overdrawn_or_garbled_clock_is_empty() {
        for arguments in ["byoyomi 100", "btime -50 byoyomi 100", "btime byoyomi 100.7 binc x"] {
            assert_eq!(milliseconds(&go(arguments), Color::Black), [0, 0, 100], "{arguments}");
        }
        assert!(go("depth 3").clock(Color::Black).is_none());
    }

    #[test]
    fn the_list_of_moves_ends_at_the_next_word() {
        let go = go("searchmoves 7g7f P*5e wibble 12 depth 4");
        assert_eq!(go.search_moves, ["7g7f", "P*5e"].map(|mv| mv.parse().unwrap()));
        assert_eq!(go.depth, Some(4));
    }

    #[test]
    fn mate_takes_milliseconds() {
        assert_eq!(go("mate 2000").goal, Goal::Mate(Some(Duration::from_secs(2))));
        assert_eq!(go("mate infinite").goal, Goal::Mate(None));
    }
}
