//! The nodes between the root and the one being searched.

use crate::node::Id;

const SLOTS: usize = 1 << 12;

/// A stack of nodes that can be searched by board in constant time, however deep it is.
pub(crate) struct Path {
    links: Vec<Link>,
    /// For each class of boards, the depth of the deepest one.
    deepest: Box<[Option<u16>; SLOTS]>,
}

struct Link {
    id: Id,
    /// The hash of the path down to here.
    signature: u64,
    /// The depth of the next board of the same class, going up.
    previous: Option<u16>,
}

#[inline(always)]
fn slot(id: Id) -> usize {
    id.board as usize % SLOTS
}

impl Path {
    pub(crate) fn new() -> Self {
        Self { links: Vec::new(), deepest: Box::new([None; SLOTS]) }
    }

    /// The depth that the next node pushed will have.
    #[inline(always)]
    pub(crate) fn len(&self) -> u16 {
        self.links.len() as u16
    }

    /// Adds a node, given the hash of its whole position.
    #[inline(always)]
    pub(crate) fn push(&mut self, id: Id, key: u64) {
        let above = self.links.last().map_or(0, |link| link.signature);
        let signature = (above.rotate_left(23) ^ key).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let depth = self.len();
        let previous = self.deepest[slot(id)].replace(depth);
        self.links.push(Link { id, signature, previous });
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) {
        if let Some(link) = self.links.pop() {
            self.deepest[slot(link.id)] = link.previous;
        }
    }

    /// The hash of the path from the root down to `depth`, if it is that long.
    #[inline(always)]
    pub(crate) fn signature(&self, depth: u16) -> Option<u64> {
        self.links.get(usize::from(depth)).map(|link| link.signature)
    }

    /// The depth of an ancestor with the same board, at which the attacker held at least as much.
    #[inline(always)]
    pub(crate) fn repeated_by(&self, id: Id) -> Option<u16> {
        let mut next = self.deepest[slot(id)];
        while let Some(depth) = next {
            let link = &self.links[usize::from(depth)];
            if link.id.board == id.board && link.id.hand.dominates(id.hand) {
                return Some(depth);
            }
            next = link.previous;
        }
        None
    }
}
