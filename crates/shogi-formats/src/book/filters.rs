//! Which of a book's moves are good enough to play.

use shogi_core::Color;

use super::entry::BookMove;

/// The conditions on a move. By default there are none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filters {
    /// Drop moves with under a tenth of the position's total count, except the first.
    pub drop_rare: bool,
    /// Reject a position whose first move was searched less deeply than this.
    pub least_depth: u32,
    /// Drop moves that score more than this below the first.
    pub score_gap: Option<u32>,
    /// For each mover, drop moves that score less than this.
    pub least_score: [Option<i32>; Color::COUNT],
}

/// Why no move is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rejection {
    /// Because of [`Filters::least_depth`].
    Depth,
    /// Because of this mover's [`Filters::least_score`].
    Score(Color),
}

impl Filters {
    /// Those of an entry's `moves` that `mover` may play.
    ///
    /// # Errors
    /// If there were moves and none is left.
    pub fn apply(
        &self,
        mover: Color,
        mut moves: Vec<BookMove>,
    ) -> Result<Vec<BookMove>, Rejection> {
        let Some(&first) = moves.first() else { return Ok(moves) };
        if first.depth < self.least_depth {
            return Err(Rejection::Depth);
        }
        if self.drop_rare {
            let total: u128 = moves.iter().map(|choice| u128::from(choice.count)).sum();
            moves.retain(|choice| choice.mv == first.mv || u128::from(choice.count) * 10 >= total);
        }
        let near_first = self.score_gap.map(|gap| first.score.saturating_sub_unsigned(gap));
        if let Some(least) = near_first.max(self.least_score[mover]) {
            moves.retain(|choice| choice.score >= least);
        }
        if moves.is_empty() { Err(Rejection::Score(mover)) } else { Ok(moves) }
    }
}
