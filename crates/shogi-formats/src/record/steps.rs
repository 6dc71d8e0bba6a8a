//! Walking a record's tree as the writers need it, with move numbers and running times.

use std::{iter, time::Duration};

use shogi_core::Color;

use crate::{Node, Record};

/// A move or an end, and where it stands in the tree.
#[derive(Clone, Copy)]
pub(super) struct TreeStep<'a> {
    record: &'a Record,
    pub(super) before: &'a Node,
    /// Which of the children of `before` this is.
    choice: usize,
    pub(super) node: &'a Node,
    pub(super) number: usize,
    /// The time that each side had used before this step.
    used: [Duration; Color::COUNT],
}

impl<'a> TreeStep<'a> {
    pub(super) fn first(record: &'a Record) -> Option<Self> {
        let start = &record[Record::START];
        Self { record, before: start, choice: 0, node: start, number: 0, used: Default::default() }
            .next()
    }

    /// The step after this one in its line.
    pub(super) fn next(&self) -> Option<Self> {
        let node = &self.record[*self.node.children().first()?];
        let mut used = self.used;
        if self.number > 0 {
            used[self.mover()] = self.total_time();
        }
        Some(Self { before: self.node, choice: 0, node, number: self.number + 1, used, ..*self })
    }

    /// The next step that could stand in place of this one.
    pub(super) fn alternative(&self) -> Option<Self> {
        let choice = self.choice + 1;
        Some(Self { choice, node: &self.record[*self.before.children().get(choice)?], ..*self })
    }

    pub(super) fn begins_variation(&self) -> bool {
        self.choice > 0
    }

    /// The side to move before the step.
    pub(super) fn mover(&self) -> Color {
        self.before.position().side_to_move()
    }

    /// The time that the mover has used, this step included.
    pub(super) fn total_time(&self) -> Duration {
        self.used[self.mover()].saturating_add(self.node.time().unwrap_or_default())
    }
}

/// The main line and then the variations, the latest branch first. KIF and USEN need this order:
/// they give a variation only a move number, which means that move of the line written last.
/// A line stops at a step that is `is_last`.
pub(super) fn in_order<'a>(
    record: &'a Record,
    is_last: impl Fn(&TreeStep<'a>) -> bool,
) -> impl Iterator<Item = TreeStep<'a>> {
    let mut pending = Vec::from_iter(TreeStep::first(record));
    iter::from_fn(move || {
        let step = pending.pop()?;
        pending.extend(step.alternative());
        pending.extend(step.next().filter(|_| !is_last(&step)));
        Some(step)
    })
}
