//! Running the search within its limits, on one thread or several.
//!
//! Every thread searches the same question from its root, and the first to finish answers it. They
//! share the table, and keep out of each other's way through a [`Crowd`]. Whichever thread stored a
//! verdict, it is true, so their number changes only how soon the answer comes.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
};

use crate::{
    crowd::{Crowd, Seat},
    fence::Fence,
    frame::Conclusion,
    search::{Question, Search},
    stop_check::{Allowance, Interrupted, POLL_NODES, StopCheck},
    table::Table,
};

/// For each helper, the nodes that a question must take before it is worth starting them. Tests
/// start them early, as they would otherwise audit one thread.
const NODES_ALONE: u64 = if cfg!(test) { 8 } else { 2048 };

pub(crate) struct Prover<'a> {
    pub(crate) table: &'a Table,
    pub(crate) stop_check: StopCheck<'a>,
    search: Search<'a>,
    helpers: usize,
}

/// What the helpers tell the main thread, and it them.
#[derive(Default)]
struct Signals {
    conclusion: OnceLock<Conclusion>,
    nodes: AtomicU64,
    is_over: AtomicBool,
}

/// Ends the helpers' work when it is dropped, even by a panic in the caller's report.
struct Dismissal<'a>(&'a Signals);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.is_over.store(true, Relaxed);
    }
}

impl<'a> Prover<'a> {
    pub(crate) fn new(table: &'a Table, stop_check: StopCheck<'a>, threads: usize) -> Self {
        let (search, helpers) =
            (Search::new(table, 0, Fence::default()), threads.saturating_sub(1));
        Self { table, stop_check, search, helpers }
    }

    pub(crate) fn set_fence(&mut self, fence: Fence) {
        self.search.fence = fence;
    }

    /// Whether a limit has been reached.
    pub(crate) fn has_expired(&mut self) -> bool {
        self.stop_check.has_expired(self.table)
    }

    /// The root is expanded even when the allowance is spent, so whatever follows at once from the
    /// table is always found.
    pub(crate) fn run(
        &mut self,
        question: &Question,
        allowance: Allowance,
    ) -> Result<Conclusion, Interrupted> {
        let (start, mut nodes) = (self.stop_check.nodes(), 0);
        self.search.start(question);
        loop {
            if let Some(result) = self.advance(nodes, None) {
                return result;
            }
            nodes = self.stop_check.permit(allowance, start, self.table)?;
            let spent = self.stop_check.nodes() - start;
            if self.helpers > 0 && spent / NODES_ALONE >= self.helpers as u64 {
                return self.run_together(question, allowance, start);
            }
        }
    }

    fn advance(
        &mut self,
        nodes: u64,
        seat: Option<Seat>,
    ) -> Option<Result<Conclusion, Interrupted>> {
        let before = self.search.nodes;
        let result = self.search.advance(nodes, seat);
        self.stop_check.count(self.search.nodes - before, self.search.depth);
        result
    }

    fn run_together(
        &mut self,
        question: &Question,
        allowance: Allowance,
        start: u64,
    ) -> Result<Conclusion, Interrupted> {
        let (crowd, signals) = (&Crowd::new(), &Signals::default());
        let result = thread::scope(|scope| {
            let _dismissal = Dismissal(signals);
            let mut unstarted = 1..=self.helpers;
            loop {
                // One at a time, since on a crowded machine starting all can outlast the limits.
                if let Some(helper) = unstarted.next() {
                    let search = Search::new(self.table, helper, self.search.fence.clone());
                    let threads = self.helpers + 1;
                    let work = move || {
                        shogi_memory::place_thread(helper, threads);
                        help(search, question, crowd.seat(helper), signals);
                    };
                    let builder = thread::Builder::new().name(format!("mate-{helper}"));
                    // A thread that cannot be started is only missed.
                    let _ = builder.spawn_scoped(scope, work);
                }
                self.stop_check.count(signals.nodes.swap(0, Relaxed), 0);
                if let Some(&conclusion) = signals.conclusion.get() {
                    return Ok(conclusion);
                }
                let nodes = self.stop_check.permit(allowance, start, self.table)?;
                if let Some(result) = self.advance(nodes, Some(crowd.seat(0))) {
                    return result;
                }
            }
        });
        self.stop_check.count(signals.nodes.load(Relaxed), 0);
        result
    }
}

fn help(mut search: Search, question: &Question, seat: Seat, signals: &Signals) {
    search.start(question);
    while !signals.is_over.load(Relaxed) {
        let before = search.nodes;
        let result = search.advance(POLL_NODES, Some(seat));
        signals.nodes.fetch_add(search.nodes - before, Relaxed);
        if let Some(result) = result {
            let _ = result.map(|conclusion| signals.conclusion.set(conclusion));
            return;
        }
    }
}
