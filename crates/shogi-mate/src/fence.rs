//! Positions that a mate may not pass through.

use shogi_core::Hand;

use crate::node::Id;

/// Boards that count as escapes unless the attacker comes to them with a piece that it did not
/// hold there before. They belong to [`Node::fenced`](crate::node::Node::fenced) roots, so what is
/// learnt behind the fence is kept apart in the table.
#[derive(Clone, Default)]
pub(crate) struct Fence {
    /// In order of board.
    posts: Vec<Id>,
}

impl Fence {
    pub(crate) fn new(mut posts: Vec<Id>) -> Self {
        posts.sort_by_key(|post| post.unmarked_board());
        Self { posts }
    }

    /// The hands with which the board of `id` is fenced off, along with all that are poorer.
    #[inline(always)]
    pub(crate) fn hands(&self, id: Id) -> impl Iterator<Item = Hand> {
        let board = id.unmarked_board();
        let first = self.posts.partition_point(|post| post.unmarked_board() < board);
        let posts = self.posts[first..].iter();
        posts.take_while(move |post| post.unmarked_board() == board).map(|post| post.hand)
    }
}
