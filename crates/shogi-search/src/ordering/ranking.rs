//! Handing out scored moves from the best down, without sorting them.

use arrayvec::ArrayVec;
use shogi_core::{MAX_MOVES, Move};

/// The words that are compared at once.
const BLOCK: usize = 16;

/// Below every move's word.
const PADDING: u32 = 0;

/// Moves with their scores, each in one word with the score in the high half. To fit there, scores
/// are counted in eights.
///
/// No two words are equal, so nothing need be removed: the next move is the highest below the last.
pub(super) struct Ranking {
    words: ArrayVec<u32, { MAX_MOVES + BLOCK }>,
    /// The highest word that has not been taken. It is found a turn early, so nothing waits for it.
    next: u32,
}

impl Ranking {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { words: ArrayVec::new(), next: PADDING }
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.words.clear();
        self.next = PADDING;
    }

    /// Adds a move, and returns its place.
    #[inline(always)]
    pub(super) fn push(&mut self, mv: Move, score: i32) -> usize {
        self.words.push(word(mv, score));
        self.next = self.next.max(word(mv, score));
        self.words.len() - 1
    }

    /// Must follow the last [`Self::push`]. Whole blocks spare the search for the best move a loop
    /// whose length could not be predicted.
    #[inline(always)]
    pub(super) fn close(&mut self) {
        let padded = self.words.len().next_multiple_of(BLOCK);
        self.words.try_extend_from_slice(&[PADDING; BLOCK]).expect("there is room for a block");
        self.words.truncate(padded);
    }

    /// Puts a move in the place of the one taken last, which must rank above it.
    #[inline(always)]
    pub(super) fn replace(&mut self, place: usize, mv: Move, score: i32) {
        debug_assert!(self.words[place] > self.next.max(word(mv, score)));
        self.words[place] = word(mv, score);
        self.next = self.next.max(word(mv, score));
    }

    #[inline(always)]
    pub(super) fn take_best(&mut self) -> Option<(Move, i32)> {
        let taken = self.next;
        let mv = Move::from_bits(taken as u16)?;
        self.next = self.highest_below(taken);
        Some((mv, ((taken >> 16) as i32 - 0x8000) << 3))
    }

    /// The subtraction wraps the words below `limit` round to the top.
    #[inline(always)]
    fn highest_below(&self, limit: u32) -> u32 {
        let mut highest = PADDING.wrapping_sub(limit);
        for block in self.words.as_chunks::<BLOCK>().0 {
            for word in block {
                highest = highest.max(word.wrapping_sub(limit));
            }
        }
        highest.wrapping_add(limit)
    }
}

#[inline(always)]
fn word(mv: Move, score: i32) -> u32 {
    (((score >> 3) + 0x8000) as u32) << 16 | u32::from(mv.to_bits())
}

#[cfg(test)]
mod tests {
    use shogi_core::Position;

    use super::*;

    #[test]
    fn moves_come_once_each_from_the_best_down_however_the_blocks_are_filled() {
        let moves = Position::start().legal_moves();
        for count in 0..=moves.len() {
            let scores = [0, -262_144, 262_136, -8, 8, 0].into_iter().cycle();
            let mut scored: Vec<_> = moves[..count].iter().copied().zip(scores).collect();
            let mut ranking = Ranking::new();
            scored.iter().for_each(|&(mv, score)| _ = ranking.push(mv, score));
            ranking.close();
            scored.sort_by_key(|&(mv, score)| std::cmp::Reverse((score, mv)));
            assert_eq!(std::iter::from_fn(|| ranking.take_best()).collect::<Vec<_>>(), scored);
            assert_eq!(ranking.take_best(), None);
        }
    }
}
