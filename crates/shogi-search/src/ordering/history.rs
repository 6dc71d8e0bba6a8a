//! Histories: which moves have tended to be best lately, to try them first and search them deeper.

use std::collections::TryReserveError;

use shogi_core::{Color, Move, Piece, PieceKind, Position, Square};

use super::lanes::ROW;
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
        const KINDS: [usize; PieceKind::COUNT] = [0, 1, 2, 3, 4, 5, 6, 7, 6, 6, 6, 6, 8, 9];
        const STARTS: [u16; Piece::COUNT] = {
            let (mut starts, mut index) = ([0; Piece::COUNT], 0);
            while index < Piece::COUNT {
                let piece = Piece::ALL[index];
                let row = ROWS / 2 * piece.color().index() + KINDS[piece.kind().index()];
                starts[index] = (row * Square::COUNT) as u16;
                index += 1;
            }
            starts
        };
        usize::from(STARTS[piece]) + 10 * Square::COUNT * usize::from(dropped)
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

    /// Where the move landed, or the king stands.
    #[inline(always)]
    pub(crate) fn square(self) -> Option<Square> {
        Square::from_index(self.index() % Square::COUNT).filter(|_| self != Self::NONE)
    }

    #[inline(always)]
    pub(crate) fn facing(king: Option<Square>) -> Self {
        king.map_or(Self::NONE, |king| Self(PieceTo::COUNT as u16 + king as u16))
    }
}

/// The contexts of a node: the enemy king, the last move, and our own last two from the latest back.
pub(crate) type Contexts = [Context; 4];

pub(crate) type ContextScore = HistoryScore<28_000>;
pub(crate) type QuietScore = HistoryScore<8192>;

/// Padded, so that a [`ROW`] can be read from the first square of any piece.
pub(crate) type ContextTable = [ContextScore; PieceTo::COUNT + ROW - Square::COUNT];
pub(crate) type QuietTable = [QuietScore; 1 << 16];
type CaptureTable = [HistoryScore<10_000>; PieceKind::COUNT];

/// Where a move stands in a context until it is tried there. Even one that was tried and failed is
/// likelier to be best than one that never seemed worth trying.
#[inline(always)]
fn untried() -> ContextScore {
    HistoryScore(tuned::untried_history() as i16)
}

/// An eighth of what a quiet move's histories say together, so that it fits 16 bits. The weights
/// are from a fit of which moves cut off.
#[inline(always)]
pub(super) fn weighed(own: QuietScore, [king, last, ours, older]: [ContextScore; 4]) -> i16 {
    (own.0 >> 2) + (king.0 >> 4) + (last.0 >> 3) + (ours.0 >> 3) + (older.0 >> 4)
}

/// One thread's histories.
pub(crate) struct Histories {
    /// Quiet moves, by side and by the move's 16 bits.
    quiet: Box<[QuietTable; Color::COUNT]>,
    /// Quiet moves in a context. After an earlier move, this is known as continuation history.
    contextual: Box<[ContextTable; Context::COUNT]>,
    /// Captures, by piece, square and victim.
    capture: Box<[CaptureTable; PieceTo::COUNT]>,
}

impl Histories {
    pub(crate) fn new() -> Result<Self, TryReserveError> {
        let mut histories = Self {
            quiet: memory::allocate_array(|| [HistoryScore(0); _])?,
            contextual: memory::allocate_array(|| [HistoryScore(0); _])?,
            capture: memory::allocate_array(CaptureTable::default)?,
        };
        histories.clear();
        Ok(histories)
    }

    pub(crate) fn clear(&mut self) {
        self.quiet.as_flattened_mut().fill(HistoryScore(0));
        self.contextual.as_flattened_mut().fill(untried());
        // Nothing is learnt without a context, so nothing is held against a move either.
        self.contextual[Context::NONE.index()].fill(HistoryScore(0));
        self.capture.as_flattened_mut().fill(HistoryScore(0));
    }

    /// What a move did in the last search says less once the game has moved on. Histories with a
    /// context know which positions they speak of, and are kept.
    pub(crate) fn fade(&mut self) {
        for score in self.quiet.as_flattened_mut() {
            score.0 /= 2;
        }
    }

    #[inline(always)]
    pub(crate) fn quiet_table(&self, color: Color) -> &QuietTable {
        &self.quiet[color.index()]
    }

    #[inline(always)]
    pub(crate) fn context_table(&self, context: Context) -> &ContextTable {
        &self.contextual[context.index()]
    }

    /// Sends for the scores of all `color`'s moves in a context.
    #[inline(always)]
    pub(super) fn prefetch(&self, context: Context, color: Color) {
        const SCORES_PER_CACHE_LINE: usize = 32;
        let sides = self.context_table(context).as_chunks::<{ PieceTo::COUNT / 2 }>().0;
        for line in sides[color.index()].chunks(SCORES_PER_CACHE_LINE) {
            shogi_memory::prefetch(line.as_ptr());
        }
    }

    /// What all the histories say of a quiet move.
    #[inline(always)]
    pub(crate) fn quiet(&self, position: &Position, mv: Move, contexts: &Contexts) -> i32 {
        let piece_to = PieceTo::of(position, mv).index();
        let own = self.quiet_table(position.side_to_move())[usize::from(mv.to_bits())];
        8 * i32::from(weighed(own, contexts.map(|context| self.context_table(context)[piece_to])))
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
                let score = &mut self.contextual[context.index()][piece_to.index()];
                score.0 = if score.0 == untried().0 { 0 } else { score.0 };
                score.add(bonus * share / 64);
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
    fn a_move_that_failed_once_in_a_context_ranks_above_one_never_tried_there() {
        let (mut histories, position) = (Histories::new().unwrap(), Position::start());
        let contexts = [Context::facing(position.king(Color::White)); 4];
        let [tried, untried] = ["7g7f", "2g2f"].map(|mv| mv.parse().unwrap());
        histories.reward_in_contexts(&contexts, PieceTo::of(&position, tried), -100);
        let score = |mv| histories.quiet(&position, mv, &contexts);
        assert!(score(untried) < score(tried) && score(tried) < 0);
    }

    #[test]
    fn only_what_was_learnt_without_a_context_fades() {
        let (mut histories, position) = (Histories::new().unwrap(), Position::start());
        let contexts = [Context::facing(position.king(Color::White)); 4];
        let [bare, in_context] = ["7g7f", "2g2f"].map(|mv| mv.parse().unwrap());
        histories.reward_quiet(Color::Black, bare, 800);
        histories.reward_in_contexts(&contexts, PieceTo::of(&position, in_context), 800);
        let scores = |histories: &Histories| {
            let bare = histories.quiet(&position, bare, &[Context::NONE; 4]);
            (bare, histories.quiet(&position, in_context, &contexts))
        };
        let before = scores(&histories);
        histories.fade();
        assert!(before.0 > 0 && before.1 > 0);
        assert_eq!(scores(&histories), (before.0 / 2, before.1));
    }

    #[test]
    fn a_context_knows_its_square() {
        let after = Context::after(PieceTo::new(Piece::WhiteRook, true, Square::S9i));
        assert_eq!(after.square(), Some(Square::S9i));
        assert_eq!(Context::facing(Some(Square::S1a)).square(), Some(Square::S1a));
        assert_eq!(Context::NONE.square(), None);
    }

    #[test]
    fn a_score_approaches_its_limit_and_never_passes_it() {
        let mut score = HistoryScore::<28_000>::default();
        (0..1000).for_each(|_| score.add(2000));
        assert!((27_900..=28_000).contains(&score.get()));
        score.add(i32::MIN / 2);
        assert_eq!(score.get(), -28_000);
    }
}
