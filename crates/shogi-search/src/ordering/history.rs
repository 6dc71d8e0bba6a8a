//! Histories: which moves have tended to be best lately, to try them first and search them deeper.

use std::collections::TryReserveError;

use shogi_core::{Color, Move, Piece, PieceKind, Position, Square};

use crate::{memory, parameters as tuned};

/// A running tally of bonuses and penalties. The nearer it gets to `LIMIT` either way, the less
/// a further step counts, so old results fade.
#[derive(Clone, Copy, Default)]
pub(crate) struct HistoryScore<const LIMIT: i32>(i16);

impl<const LIMIT: i32> HistoryScore<LIMIT> {
    #[inline(always)]
    pub(crate) fn get(self) -> i32 {
        self.0.into()
    }

    /// An eighth of the score, of which several fit in 16 bits.
    #[inline(always)]
    pub(crate) fn eighth(self) -> i16 {
        self.0 >> 3
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT, LIMIT);
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

/// A side's ten ways of moving on the board, and its seven drops.
const ROWS: usize = 2 * 17;

/// A move as histories see it: what arrived where, and whether it was dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PieceTo(u16);

impl PieceTo {
    const COUNT: usize = ROWS * Square::COUNT;

    /// `piece` is as it stands on `to`, after any promotion.
    #[inline(always)]
    pub(crate) fn new(piece: Piece, dropped: bool, to: Square) -> Self {
        Self((Self::row(piece, dropped) + to.index()) as u16)
    }

    /// The index of such a move to the first square. The other squares follow it.
    #[inline(always)]
    pub(crate) fn row(piece: Piece, dropped: bool) -> usize {
        // All that move as golds share a row, to keep the tables small.
        const KINDS: [u8; PieceKind::COUNT] = [0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 8, 9];
        let kind = usize::from(KINDS[piece.kind()]) + 10 * usize::from(dropped);
        (ROWS / 2 * piece.color().index() + kind) * Square::COUNT
    }

    #[inline(always)]
    pub(crate) fn of(position: &Position, mv: Move) -> Self {
        let piece = position.moved_piece(mv);
        let placed = piece.promoted().filter(|_| mv.promotes()).unwrap_or(piece);
        Self::new(placed, mv.is_drop(), mv.to())
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// Something that sets the scene for a move: an earlier move, or where the enemy king stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Context(u16);

impl Context {
    const COUNT: usize = Self::NONE.0 as usize + 1;

    /// A null move, the time before the game, or a missing king.
    pub(crate) const NONE: Self = Self((PieceTo::COUNT + Square::COUNT) as u16);

    #[inline(always)]
    pub(crate) fn after(piece_to: PieceTo) -> Self {
        Self(piece_to.0)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub(crate) fn facing(king: Option<Square>) -> Self {
        king.map_or(Self::NONE, |king| Self(PieceTo::COUNT as u16 + king as u16))
    }
}

/// The contexts of a node: the enemy king, the last move, and our own last two from the latest back.
pub(crate) type Contexts = [Context; 4];

/// The squares of the board, rounded up to whole vectors.
pub(crate) const ROW: usize = 96;

pub(crate) type ContextScore = HistoryScore<28_000>;
pub(crate) type QuietScore = HistoryScore<8192>;

/// Padded, so that a [`ROW`] can be read from the first square of any piece.
pub(crate) type ContextTable = [ContextScore; PieceTo::COUNT + ROW - Square::COUNT];
pub(crate) type QuietTable = [QuietScore; 1 << 16];
type CaptureTable = [HistoryScore<10_000>; PieceKind::COUNT];

/// One thread's histories.
pub(crate) struct Histories {
    /// Quiet moves, by side and by the move's 16 bits.
    quiet: Box<[QuietTable]>,
    /// Quiet moves in a context. After an earlier move, this is known as continuation history.
    contextual: Box<[ContextTable]>,
    /// Captures, by piece, square and victim.
    capture: Box<[CaptureTable]>,
}

impl Histories {
    pub(crate) fn new() -> Result<Self, TryReserveError> {
        Ok(Self {
            quiet: memory::allocate(Color::COUNT, || [HistoryScore(0); _])?,
            contextual: memory::allocate(Context::COUNT, || [HistoryScore(0); _])?,
            capture: memory::allocate(PieceTo::COUNT, CaptureTable::default)?,
        })
    }

    pub(crate) fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(HistoryScore(0));
        self.contextual.as_flattened_mut().fill(HistoryScore(0));
        self.capture.as_flattened_mut().fill(HistoryScore(0));
    }

    #[inline(always)]
    pub(crate) fn quiet_table(&self, color: Color) -> &QuietTable {
        &self.quiet[color.index()]
    }

    #[inline(always)]
    pub(crate) fn context_table(&self, context: Context) -> &ContextTable {
        &self.contextual[usize::from(context.0)]
    }

    /// What all the histories say of a quiet move.
    #[inline(always)]
    pub(crate) fn quiet(&self, position: &Position, mv: Move, contexts: &Contexts) -> i32 {
        let piece_to = PieceTo::of(position, mv).index();
        2 * self.quiet_table(position.side_to_move())[usize::from(mv.to_bits())].get()
            + contexts.iter().map(|&c| self.context_table(c)[piece_to].get()).sum::<i32>()
    }

    #[inline(always)]
    pub(crate) fn capture(&self, piece_to: PieceTo, victim: PieceKind) -> i32 {
        self.capture[piece_to.index()][victim].get()
    }

    #[inline(always)]
    pub(crate) fn reward_quiet(&mut self, color: Color, mv: Move, bonus: i32) {
        self.quiet[color.index()][usize::from(mv.to_bits())].add(bonus);
    }

    #[inline(always)]
    pub(crate) fn reward_in_contexts(
        &mut self,
        contexts: &Contexts,
        piece_to: PieceTo,
        bonus: i32,
    ) {
        let shares = [
            tuned::share_of_king(),
            tuned::share_of_last_move(),
            tuned::share_of_our_last_move(),
            tuned::share_of_our_move_before(),
        ];
        for (&context, share) in contexts.iter().zip(shares) {
            if context != Context::NONE {
                self.contextual[usize::from(context.0)][piece_to.index()].add(bonus * share / 64);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn reward_capture(&mut self, piece_to: PieceTo, victim: PieceKind, bonus: i32) {
        self.capture[piece_to.index()][victim].add(bonus);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_approaches_its_limit_and_never_passes_it() {
        let mut score = HistoryScore::<28_000>::default();
        (0..1000).for_each(|_| score.add(2000));
        assert!((27_900..=28_000).contains(&score.get()));
        score.add(i32::MIN / 2);
        assert_eq!(score.get(), -28_000);
    }
}
