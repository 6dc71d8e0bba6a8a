//! How the input thread steers work that the engine's thread is doing, or has yet to begin.

use std::{
    mem,
    sync::{
        Arc, Condvar, Mutex,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    time::Instant,
};

use shogi_search::{Clock, Control};

use crate::lock::lock;

/// One `go` or `bench`. Each has flags of its own, so a late `stop` cannot reach the next.
pub(crate) struct Task {
    received: Instant,
    control: Mutex<Control>,
    /// Whether `control` is that of a search which ends with the pondering.
    ponders_apart: AtomicBool,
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
            ponders_apart: AtomicBool::new(false),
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

    /// The control for a search that only fills the time of pondering, if there is any left. A hit
    /// ends that search, and [`Self::control`] is then a new one, with no pondering to its credit.
    pub(crate) fn ponder_apart(&self) -> Option<Control> {
        let hold = lock(&self.hold);
        (*hold == Hold::UntilPonderHit).then(|| {
            self.ponders_apart.store(true, SeqCst);
            self.control()
        })
    }

    /// The flag that [`Self::stop`] sets, for work that has no [`Control`].
    pub(crate) fn stopped(&self) -> &AtomicBool {
        &self.stopped
    }

    pub(crate) fn stop(&self) {
        // Locked first, so that a hit cannot put a new control in place of the stopped one.
        let mut hold = lock(&self.hold);
        self.stopped.store(true, SeqCst);
        self.control().stop();
        *hold = Hold::No;
        self.released.notify_all();
    }

    /// Does nothing unless the task is pondering.
    pub(crate) fn ponder_hit(&self, clock: Option<Clock>) {
        let mut hold = lock(&self.hold);
        if *hold == Hold::UntilPonderHit {
            if self.ponders_apart.load(SeqCst) {
                mem::replace(&mut *lock(&self.control), Control::pondering()).stop();
            }
            self.control().ponder_hit(clock);
            *hold = Hold::No;
            self.released.notify_all();
        }
    }

    pub(crate) fn is_held(&self) -> bool {
        *lock(&self.hold) != Hold::No
    }

    /// Waits until the answer may be given.
    pub(crate) fn await_release(&self) {
        drop(self.released.wait_while(lock(&self.hold), |hold| *hold != Hold::No));
    }

    /// Waits likewise, and ends the task. Call it before writing the answer, so that whatever the
    /// client sends in reply finds the task over.
    pub(crate) fn finish(&self) {
        self.await_release();
        self.finished.store(true, SeqCst);
    }

    /// Whether the task has neither finished nor been told to stop.
    pub(crate) fn is_live(&self) -> bool {
        !self.stopped.load(SeqCst) && !self.finished.load(SeqCst)
    }
}
