//! How the input thread steers work that the engine's thread is doing, or has yet to begin.

use std::{
    sync::{
        Arc, Condvar, Mutex,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    time::Instant,
};

use shogi_search::{Clock, Control};

use crate::lock;

/// One `go` or `bench`. Each has flags of its own, so a late `stop` cannot reach the next.
pub(crate) struct Task {
    received: Instant,
    control: Mutex<Control>,
    stopped: AtomicBool,
    finished: AtomicBool,
    hold: Mutex<Hold>,
    released: Condvar,
}

/// How long the answer must be kept back, even if it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hold {
    No,
    UntilPonderHit,
    UntilStop,
}

impl Task {
    /// Our clock starts now, unless the task begins by pondering.
    pub(crate) fn new(hold: Hold) -> Arc<Self> {
        let pondering = hold == Hold::UntilPonderHit;
        Arc::new(Self {
            received: Instant::now(),
            control: Mutex::new(if pondering { Control::pondering() } else { Control::new() }),
            stopped: AtomicBool::new(false),
            finished: AtomicBool::new(false),
            hold: Mutex::new(hold),
            released: Condvar::new(),
        })
    }

    /// When the command was read.
    pub(crate) fn received(&self) -> Instant {
        self.received
    }

    pub(crate) fn control(&self) -> Control {
        lock(&self.control).clone()
    }

    /// Gives a task of several searches the control of the next, unless it has been stopped.
    pub(crate) fn next_control(&self) -> Option<Control> {
        let control = Control::new();
        *lock(&self.control) = control.clone();
        self.is_live().then_some(control)
    }

    /// The flag that [`Self::stop`] sets, for work that has no [`Control`].
    pub(crate) fn stopped(&self) -> &AtomicBool {
        &self.stopped
    }

    pub(crate) fn stop(&self) {
        self.stopped.store(true, SeqCst);
        self.control().stop();
        *lock(&self.hold) = Hold::No;
        self.released.notify_all();
    }

    /// Does nothing unless the task is pondering.
    pub(crate) fn ponder_hit(&self, clock: Option<Clock>) {
        let mut hold = lock(&self.hold);
        if *hold == Hold::UntilPonderHit {
            self.control().ponder_hit(clock);
            *hold = Hold::No;
            self.released.notify_all();
        }
    }

    pub(crate) fn is_held(&self) -> bool {
        *lock(&self.hold) != Hold::No
    }

    /// Waits until the answer may be given. Call it before writing the answer, so that whatever
    /// the client sends in reply finds the task over.
    pub(crate) fn finish(&self) {
        drop(self.released.wait_while(lock(&self.hold), |hold| *hold != Hold::No));
        self.finished.store(true, SeqCst);
    }

    /// Whether the task has neither finished nor been told to stop.
    pub(crate) fn is_live(&self) -> bool {
        !self.stopped.load(SeqCst) && !self.finished.load(SeqCst)
    }
}
