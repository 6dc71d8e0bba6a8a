//! Steering a search from another thread.

use std::{
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Instant,
};

use crate::Clock;

/// Stops a search or ends its pondering. Make one for each search; clones steer the same one.
#[derive(Clone, Debug)]
pub struct Control(Arc<Signals>);

#[derive(Debug)]
struct Signals {
    created: Instant,
    stopped: AtomicBool,
    clock_start: OnceLock<ClockStart>,
}

/// The moment when our time began to run, and any clock that came with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ClockStart {
    pub(crate) at: Instant,
    pub(crate) clock: Option<Clock>,
}

impl Control {
    /// For a search on our own time, which starts to run now.
    pub fn new() -> Self {
        let control = Self::pondering();
        control.ponder_hit(None);
        control
    }

    /// For a search on the opponent's time. Time limits wait for [`Self::ponder_hit`].
    pub fn pondering() -> Self {
        let created = Instant::now();
        Self(Arc::new(Signals {
            created,
            stopped: AtomicBool::new(false),
            clock_start: OnceLock::new(),
        }))
    }

    /// Ends the search as soon as it has a move.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// The opponent has played the expected move: our time starts to run now. A `clock` replaces
    /// the one in the search's limits. Does nothing unless pondering.
    pub fn ponder_hit(&self, clock: Option<Clock>) {
        self.0.clock_start.get_or_init(|| ClockStart { at: Instant::now(), clock });
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.0.stopped.load(Relaxed)
    }

    pub(crate) fn created(&self) -> Instant {
        self.0.created
    }

    /// There is none while we are still pondering.
    pub(crate) fn clock_start(&self) -> Option<ClockStart> {
        self.0.clock_start.get().copied()
    }
}

impl Default for Control {
    fn default() -> Self {
        Self::new()
    }
}
