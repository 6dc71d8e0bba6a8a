//! The free slots that one thread draws on.

use std::ops::Range;

use super::slots::{END, Link, Slot, Slots};

pub(super) struct Stock {
    /// The chain of slots whose entries were removed.
    freed: u32,
    /// Slots that have never been used.
    fresh: Range<u32>,
}

impl Stock {
    pub(super) fn new(fresh: Range<u32>) -> Self {
        Self { freed: END, fresh }
    }

    #[inline(always)]
    pub(super) fn take<'a>(&mut self, slots: &'a Slots) -> Option<(u32, Slot<'a>)> {
        if let Some(slot) = slots.get(self.freed) {
            return Some((std::mem::replace(&mut self.freed, slot.link().next), slot));
        }
        let index = self.fresh.next()?;
        Some((index, slots.get(index)?))
    }

    #[inline(always)]
    pub(super) fn give_back(&mut self, index: u32, slot: Slot) {
        slot.set_link(Link { next: std::mem::replace(&mut self.freed, index), same_board: false });
    }
}
