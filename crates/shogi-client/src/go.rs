//! The `go` command.

use std::{fmt, time::Duration};

use shogi_core::Color;

/// The clocks as the engine to move sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clocks {
    /// Each side's main time, without the increment for the coming move.
    pub remaining: [Duration; Color::COUNT],
    /// What each side gains with every move.
    pub increment: [Duration; Color::COUNT],
    /// The mover's time for each move once its main time is spent.
    pub byoyomi: Duration,
}

/// The limits of one search. As text it is the `go` line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Go {
    /// The last move of the position is a guess, and the engine thinks until told how it went.
    pub ponder: bool,
    /// The clocks, in a timed game.
    pub clocks: Option<Clocks>,
    /// A fixed time to think.
    pub move_time: Option<Duration>,
    /// The most nodes to search.
    pub nodes: Option<u64>,
    /// The greatest depth to search.
    pub depth: Option<u32>,
    /// The engine thinks until it is stopped.
    pub infinite: bool,
}

impl fmt::Display for Go {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if self.ponder { "go ponder" } else { "go" })?;
        if let Some(Clocks { remaining, increment, byoyomi }) = self.clocks {
            let [black, white] = remaining.map(|time| time.as_millis());
            write!(formatter, " btime {black} wtime {white}")?;
            // Engines are written for GUIs that send byoyomi or increments, never both.
            match increment.map(|time| time.as_millis()) {
                [black, white] if byoyomi.is_zero() && black + white > 0 => {
                    write!(formatter, " binc {black} winc {white}")?;
                }
                _ => write!(formatter, " byoyomi {}", byoyomi.as_millis())?,
            }
        }
        if let Some(time) = self.move_time {
            write!(formatter, " movetime {}", time.as_millis())?;
        }
        if let Some(nodes) = self.nodes {
            write!(formatter, " nodes {nodes}")?;
        }
        if let Some(depth) = self.depth {
            write!(formatter, " depth {depth}")?;
        }
        if self.infinite {
            formatter.write_str(" infinite")?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn byoyomi_and_increments_never_come_together() {
        let ms = Duration::from_millis;
        let line = |increment: [u64; 2], byoyomi| {
            let (remaining, increment) = ([ms(5), ms(6)], increment.map(ms));
            let clocks = Some(Clocks { remaining, increment, byoyomi: ms(byoyomi) });
            Go { clocks, ..Go::default() }.to_string()
        };
        assert_eq!(line([1, 2], 0), "go btime 5 wtime 6 binc 1 winc 2");
        assert_eq!(line([0, 2], 9), "go btime 5 wtime 6 byoyomi 9");
        assert_eq!(line([0, 0], 0), "go btime 5 wtime 6 byoyomi 0");
    }

    #[test]
    fn fixed_limits_are_all_written() {
        let move_time = Some(Duration::from_secs(1));
        let go = Go { ponder: true, move_time, nodes: Some(20), depth: Some(3), ..Go::default() };
        assert_eq!(go.to_string(), "go ponder movetime 1000 nodes 20 depth 3");
        assert_eq!(Go { infinite: true, ..Go::default() }.to_string(), "go infinite");
    }
}
