//! Keeping to the limits, and reporting progress.

use std::time::{Duration, Instant};

use crate::{Limits, Progress, table::Table};

/// The nodes between looks at the clock: about a quarter of a millisecond.
pub(crate) const POLL_NODES: u64 = 256;

const REPORT_INTERVAL: Duration = Duration::from_secs(1);

/// The nodes that may be spent past the limits on finding again the parts of a proof that the
/// table has dropped. It drops the cheapest parts first, so nearly all of this goes unused.
const GRACE_NODES: u64 = 20_000;

/// The search was cut short.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interrupted;

/// How long one run of the search may go on.
#[derive(Clone, Copy)]
pub(crate) enum Allowance {
    /// Until the limits are reached.
    Limits,
    /// Within the limits, for this many nodes.
    Nodes(u64),
    /// A little past the limits, because a mate that is proved must yield its line.
    Grace,
}

pub(crate) struct StopCheck<'a> {
    pub(crate) progress: Progress,
    max_time: Duration,
    max_nodes: u64,
    should_stop: &'a dyn Fn() -> bool,
    report: &'a mut dyn FnMut(&Progress),
    start: Instant,
    next_poll: u64,
    expired: bool,
    grace: u64,
}

impl<'a> StopCheck<'a> {
    pub(crate) fn new(
        limits: &Limits,
        should_stop: &'a dyn Fn() -> bool,
        report: &'a mut dyn FnMut(&Progress),
    ) -> Self {
        Self {
            progress: Progress::default(),
            max_time: limits.time.unwrap_or(Duration::MAX),
            max_nodes: limits.nodes.unwrap_or(u64::MAX),
            should_stop,
            report,
            start: Instant::now(),
            next_poll: 0,
            expired: false,
            grace: GRACE_NODES,
        }
    }

    #[inline(always)]
    pub(crate) fn nodes(&self) -> u64 {
        self.progress.nodes
    }

    #[inline(always)]
    pub(crate) fn count(&mut self, nodes: u64, depth: u16) {
        self.progress.nodes += nodes;
        self.progress.depth = self.progress.depth.max(depth.into());
    }

    /// Brings the limit on nodes down to `nodes`.
    pub(crate) fn end_by(&mut self, nodes: u64) {
        self.max_nodes = self.max_nodes.min(nodes);
        self.next_poll = 0;
    }

    /// Whether a limit has been reached.
    #[inline(always)]
    pub(crate) fn has_expired(&mut self, table: &Table) -> bool {
        if self.progress.nodes >= self.next_poll {
            self.poll(table);
        }
        self.expired
    }

    /// How many more nodes may be visited before asking again, in a run that began at `start` nodes.
    #[inline(always)]
    pub(crate) fn permit(
        &mut self,
        allowance: Allowance,
        start: u64,
        table: &Table,
    ) -> Result<u64, Interrupted> {
        match (allowance, self.has_expired(table)) {
            (Allowance::Nodes(most), _) if self.progress.nodes - start >= most => Err(Interrupted),
            (Allowance::Nodes(most), false) => {
                Ok(self.next_poll.min(start.saturating_add(most)) - self.progress.nodes)
            }
            (_, false) => Ok(self.next_poll - self.progress.nodes),
            (Allowance::Grace, true) if self.grace > 0 => {
                self.grace -= 1;
                Ok(1)
            }
            (_, true) => Err(Interrupted),
        }
    }

    #[cold]
    fn poll(&mut self, table: &Table) {
        let (elapsed, nodes) = (self.start.elapsed(), self.progress.nodes);
        self.expired |= nodes >= self.max_nodes || elapsed >= self.max_time || (self.should_stop)();
        self.next_poll =
            if self.expired { u64::MAX } else { self.max_nodes.min(nodes + POLL_NODES) };
        if elapsed >= self.progress.elapsed + REPORT_INTERVAL {
            self.report(table);
        }
    }

    pub(crate) fn report(&mut self, table: &Table) {
        self.progress.elapsed = self.start.elapsed();
        self.progress.hashfull = table.permille_full();
        (self.report)(&self.progress);
        // The caller may have seen all that it wants.
        self.next_poll = self.next_poll.min(self.progress.nodes + 1);
    }
}
