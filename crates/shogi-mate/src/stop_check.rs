//! Keeping to the limits, and reporting progress.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use shogi_core::Move;

use crate::{Limits, Progress, table::Table};

/// The nodes between looks at the clock: about a quarter of a millisecond.
const POLL_NODES: u64 = 256;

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
    /// A little past the limits, because a mate that is proved must yield its line.
    Grace,
}

pub(crate) struct StopCheck<'a> {
    limits: &'a Limits,
    stop: &'a AtomicBool,
    report: &'a mut dyn FnMut(&Progress),
    start: Instant,
    progress: Progress,
    next_poll: u64,
    expired: bool,
    grace: u64,
}

impl<'a> StopCheck<'a> {
    pub(crate) fn new(
        limits: &'a Limits,
        stop: &'a AtomicBool,
        report: &'a mut dyn FnMut(&Progress),
    ) -> Self {
        let (start, progress) = (Instant::now(), Progress::default());
        Self {
            limits,
            stop,
            report,
            start,
            progress,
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
    pub(crate) fn count_node(&mut self, depth: u16) {
        self.progress.nodes += 1;
        self.progress.depth = self.progress.depth.max(depth.into());
    }

    /// Asks leave to visit one more node.
    #[inline(always)]
    pub(crate) fn permit(
        &mut self,
        allowance: Allowance,
        table: &Table,
    ) -> Result<(), Interrupted> {
        if self.progress.nodes >= self.next_poll {
            self.poll(table);
        }
        if self.expired {
            let (Allowance::Grace, 1..) = (allowance, self.grace) else { return Err(Interrupted) };
            self.grace -= 1;
        }
        Ok(())
    }

    #[cold]
    fn poll(&mut self, table: &Table) {
        let (elapsed, max_nodes) = (self.start.elapsed(), self.limits.nodes.unwrap_or(u64::MAX));
        self.expired |= self.stop.load(Ordering::Relaxed)
            || self.progress.nodes >= max_nodes
            || self.limits.time.is_some_and(|time| elapsed >= time);
        self.next_poll =
            if self.expired { u64::MAX } else { max_nodes.min(self.progress.nodes + POLL_NODES) };
        if elapsed >= self.progress.elapsed + REPORT_INTERVAL {
            self.report(table);
        }
    }

    /// Makes `line` the best so far, and reports it if it is new.
    pub(crate) fn found(&mut self, line: &[Move], table: &Table) {
        if self.progress.line != line {
            self.progress.line = line.to_vec();
            self.report(table);
        }
    }

    pub(crate) fn report(&mut self, table: &Table) {
        self.progress.elapsed = self.start.elapsed();
        self.progress.hashfull = table.permille_full();
        (self.report)(&self.progress);
    }
}
