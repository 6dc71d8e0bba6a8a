//! One chain of the table, while it is locked. The entries of a board stand together, newest first.

use super::{
    entry::Entry,
    heads::{Head, HeadGuard},
    slots::{END, Link, Slot, Slots},
    stock::Stock,
};

pub(super) struct Chain<'a> {
    pub(super) guard: HeadGuard<'a>,
    pub(super) slots: &'a Slots,
}

impl<'a> Chain<'a> {
    /// The index of the first entry for `board`, and the slot before it unless that is the head.
    #[inline(always)]
    fn find(&self, board: u64) -> Option<(u32, Option<Slot<'a>>)> {
        let (mut index, mut before) = (self.guard.head.first, None);
        loop {
            let slot = self.slots.get(index)?;
            if slot.board() == board {
                return Some((index, before));
            }
            (index, before) = (slot.link().next, Some(slot));
        }
    }

    #[inline(always)]
    pub(super) fn entries(&self, board: u64) -> impl Iterator<Item = Entry> {
        let mut next = self.find(board).map_or(END, |(index, _)| index);
        std::iter::from_fn(move || {
            let slot = self.slots.get(next)?;
            next = if slot.link().same_board { slot.link().next } else { END };
            Some(slot.entry())
        })
    }

    /// Puts `new` into the `free` slot, in place of the entries that it makes useless.
    #[inline(always)]
    pub(super) fn insert(
        &mut self,
        board: u64,
        mut new: Entry,
        free: (u32, Slot),
        stock: &mut Stock,
    ) {
        let head = self.guard.head;
        let found = if head.may_hold(board) { self.find(board) } else { None };
        let (first, before) = found.unwrap_or((head.first, None));
        let (mut link, mut kept) = (Link { next: first, same_board: found.is_some() }, free.1);
        kept.set_link(link);
        let work = new.work;
        while let Some(slot) = self.slots.get(link.next).filter(|_| link.same_board) {
            let (index, old) = (link.next, slot.entry());
            link = slot.link();
            if new.supersedes(&old) {
                new.inherit(&old, work);
                kept.set_link(link);
                stock.give_back(index, slot);
            } else {
                kept = slot;
            }
        }
        free.1.set_entry(board, new);
        match before {
            Some(before) => before.set_link(Link { next: free.0, same_board: false }),
            None => self.guard.head = Head { first: free.0, ..head.with(board) },
        }
    }

    /// Frees the entries that are worth no more than `threshold`.
    pub(super) fn sweep(&mut self, threshold: u32, stock: &mut Stock) {
        let mut index = std::mem::replace(&mut self.guard.head, Head::EMPTY).first;
        let mut kept: Option<Slot> = None;
        while let Some(slot) = self.slots.get(index) {
            let next = slot.link().next;
            if slot.entry().worth() <= threshold {
                stock.give_back(index, slot);
            } else {
                self.guard.head = self.guard.head.with(slot.board());
                slot.set_link(Link { next: END, same_board: false });
                match kept.replace(slot) {
                    Some(last) => last
                        .set_link(Link { next: index, same_board: last.board() == slot.board() }),
                    None => self.guard.head.first = index,
                }
            }
            index = next;
        }
    }
}
