//! Where each thread is at work, so that the others can go elsewhere.
//!
//! This is Kaneko's idea of virtual proof numbers. It only steers: a mark that is lost, or is left
//! behind, costs a little time and nothing else.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::node::Id;

const SLOTS: usize = 1 << 15;
const NO_ONE: u8 = 0;

/// For each class of nodes, a thread that is searching below one of them.
pub(crate) struct Crowd(Box<[AtomicU8]>);

/// One thread's view of a [`Crowd`].
#[derive(Clone, Copy)]
pub(crate) struct Seat<'a> {
    crowd: &'a Crowd,
    mark: u8,
}

impl Crowd {
    pub(crate) fn new() -> Self {
        Self((0..SLOTS).map(|_| AtomicU8::new(NO_ONE)).collect())
    }

    pub(crate) fn seat(&self, thread: usize) -> Seat<'_> {
        Seat { crowd: self, mark: (thread % usize::from(u8::MAX)) as u8 + 1 }
    }
}

impl Seat<'_> {
    #[inline(always)]
    fn slot(&self, id: Id) -> &AtomicU8 {
        &self.crowd.0[id.board as usize % SLOTS]
    }

    /// Whether another thread is below `id`.
    #[inline(always)]
    pub(crate) fn is_taken(self, id: Id) -> bool {
        ![NO_ONE, self.mark].contains(&self.slot(id).load(Relaxed))
    }

    #[inline(always)]
    pub(crate) fn enter(self, id: Id) {
        if !self.is_taken(id) {
            self.slot(id).store(self.mark, Relaxed);
        }
    }

    #[inline(always)]
    pub(crate) fn leave(self, id: Id) {
        if self.slot(id).load(Relaxed) == self.mark {
            self.slot(id).store(NO_ONE, Relaxed);
        }
    }
}
