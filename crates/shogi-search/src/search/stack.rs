//! What each node on the current line leaves for its neighbours to read.

use std::ops::{Index, IndexMut};

use arrayvec::ArrayVec;
use shogi_core::{Change, Game, Move};

use crate::{
    MAX_PLY, Ply, Score,
    ordering::history::{Context, Contexts, PieceTo},
};

#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The move being searched from here; none for a null move and before the root.
    pub(super) played: Option<Change>,
    /// That move, as the context of later ones.
    pub(super) context: Context,
    /// The context of the enemy king's square.
    pub(super) facing: Context,
    /// The corrected evaluation. In check it is borrowed from two plies before.
    pub(super) evaluation: Option<Score>,
    pub(super) in_check: bool,
    pub(super) was_pv: bool,
    /// Whether the positions after this one are evaluated before they are looked up.
    pub(super) evaluates_ahead: bool,
    /// How many moves have been taken up so far, counting the current one.
    pub(super) move_count: i32,
    /// The current move's history.
    pub(super) history: i32,
    /// The plies by which the current move is reduced.
    pub(super) reduction: i32,
    /// How many nodes at this ply have failed high since the grandparent began.
    pub(super) cutoffs: i32,
}

impl Frame {
    const BLANK: Self = Self {
        played: None,
        context: Context::NONE,
        facing: Context::NONE,
        evaluation: None,
        in_check: false,
        was_pv: false,
        evaluates_ahead: false,
        move_count: 0,
        history: 0,
        reduction: 0,
        cutoffs: 0,
    };
}

/// A frame for every value of [`Ply`], so that indexing needs no check. Looking back from near the
/// root wraps round to the frames beyond [`MAX_PLY`], which stand for the moves before it.
pub(super) struct Stack {
    frames: [Frame; 256],
    /// The best line found from each ply. Unboxed, it would be copied whenever the stack is moved.
    lines: Box<[ArrayVec<Move, { MAX_PLY as usize + 2 }>; 256]>,
}

impl Stack {
    pub(super) fn new(game: &Game) -> Self {
        let mut frames = [Frame::BLANK; 256];
        let latest_first =
            game.positions().iter().zip(game.moves()).rev().take_while(|(_, mv)| !mv.is_pass());
        for (frame, (position, &mv)) in frames.iter_mut().rev().zip(latest_first).take(4) {
            frame.context = Context::after(PieceTo::of(position, mv));
        }
        let lines: Vec<_> = frames.iter().map(|_| ArrayVec::new()).collect();
        Self { frames, lines: lines.try_into().expect("there is a line for each frame") }
    }

    /// The frame `back` plies before `ply`.
    #[inline(always)]
    pub(super) fn before(&self, ply: Ply, back: Ply) -> &Frame {
        &self[ply.wrapping_sub(back)]
    }

    /// The contexts of the moves made at `ply`.
    #[inline(always)]
    pub(super) fn contexts(&self, ply: Ply) -> Contexts {
        let context = |back| self.before(ply, back).context;
        // An evasion has little to do with older moves.
        let older = |back| if self[ply].in_check { Context::NONE } else { context(back) };
        [self[ply].facing, context(1), context(2), older(4)]
    }

    pub(super) fn line(&self, ply: Ply) -> &[Move] {
        &self.lines[usize::from(ply)]
    }

    #[inline(always)]
    pub(super) fn clear_line(&mut self, ply: Ply) {
        self.lines[usize::from(ply)].clear();
    }

    /// Makes `moves` the line from `ply`, as far as lines go.
    pub(super) fn set_whole_line(&mut self, ply: Ply, moves: &[Move]) {
        let line = &mut self.lines[usize::from(ply)];
        line.clear();
        line.extend(moves.iter().copied().take(usize::from(MAX_PLY - ply)));
    }

    /// Makes `mv`, followed by the next ply's line, the line from `ply`.
    pub(super) fn set_line(&mut self, ply: Ply, mv: Move) {
        let (line, deeper) = self.lines[usize::from(ply)..].split_at_mut(1);
        line[0].clear();
        line[0].push(mv);
        line[0].extend(deeper[0].iter().copied());
    }
}

impl Index<Ply> for Stack {
    type Output = Frame;

    #[inline(always)]
    fn index(&self, ply: Ply) -> &Frame {
        &self.frames[usize::from(ply)]
    }
}

impl IndexMut<Ply> for Stack {
    #[inline(always)]
    fn index_mut(&mut self, ply: Ply) -> &mut Frame {
        &mut self.frames[usize::from(ply)]
    }
}
