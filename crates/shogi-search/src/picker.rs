//! Move ordering. Alpha-beta is fast when the best move comes first, and most nodes need only a
//! move or two, so moves are generated in stages and picked one at a time, never sorted.

use arrayvec::ArrayVec;
use shogi_core::{
    Bitboard, CheckSquares, Color, HandKind, MAX_MOVES, Move, MoveClasses, MoveList, MoveSink,
    Piece, Position, Square, cpu::Cpu,
};

use crate::{
    exchange,
    history::{Arrival, ContextTable, Contexts, Histories, QuietTable},
    parameters as tuned,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateCaptures,
    Captures,
    GenerateQuiets,
    Quiets,
    LosingCaptures,
}

/// What the picker looks at to order moves.
pub(crate) struct Scene<'a> {
    pub(crate) position: &'a Position,
    pub(crate) histories: &'a Histories,
    pub(crate) contexts: &'a Contexts,
}

/// Hands out a node's legal moves: the table's, captures that do not lose material, quiet moves
/// and drops, and then the other captures.
pub(crate) struct Picker {
    stage: Stage,
    table_move: Option<Move>,
    all_promotions: bool,
    wants_quiets: bool,
    defers_losing_captures: bool,
    candidates: Candidates,
    losing_captures: MoveList,
    next_losing_capture: usize,
}

impl Picker {
    /// A picker of all moves. `table_move` must be legal.
    #[inline(always)]
    pub(crate) fn new(table_move: Option<Move>, all_promotions: bool) -> Self {
        Self {
            stage: Stage::TableMove,
            table_move,
            all_promotions,
            wants_quiets: true,
            defers_losing_captures: true,
            candidates: Candidates(ArrayVec::new()),
            losing_captures: MoveList::new(),
            next_losing_capture: 0,
        }
    }

    /// Leaves out all quiet moves still to come, other than the table's.
    #[inline(always)]
    pub(crate) fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// Hands out all captures before any quiet move, without judging their exchanges.
    #[inline(always)]
    pub(crate) fn keep_captures_together(&mut self) {
        self.defers_losing_captures = false;
    }

    #[inline(always)]
    pub(crate) fn next(&mut self, cpu: impl Cpu, scene: &Scene) -> Option<Move> {
        loop {
            match self.stage {
                Stage::TableMove => {
                    self.stage = Stage::GenerateCaptures;
                    if self.table_move.is_some() {
                        return self.table_move;
                    }
                }
                Stage::GenerateCaptures => {
                    self.candidates.add_captures(cpu, scene, self.all_promotions);
                    self.stage = Stage::Captures;
                }
                Stage::Captures => match self.candidates.take_best() {
                    Some((mv, _)) if Some(mv) == self.table_move => {}
                    Some((mv, score)) => {
                        let allowed_loss = score * tuned::capture_allowance() / 1024;
                        if !self.defers_losing_captures
                            || exchange::wins_at_least(cpu, scene.position, mv, -allowed_loss)
                        {
                            return Some(mv);
                        }
                        self.losing_captures.push(mv);
                    }
                    None => self.stage = Stage::GenerateQuiets,
                },
                Stage::GenerateQuiets | Stage::Quiets if !self.wants_quiets => {
                    self.stage = Stage::LosingCaptures;
                }
                Stage::GenerateQuiets => {
                    self.candidates.add_quiets(cpu, scene, self.all_promotions);
                    self.stage = Stage::Quiets;
                }
                Stage::Quiets => match self.candidates.take_best() {
                    Some((mv, _)) if Some(mv) == self.table_move => {}
                    Some((mv, _)) => return Some(mv),
                    None => self.stage = Stage::LosingCaptures,
                },
                Stage::LosingCaptures => {
                    self.next_losing_capture += 1;
                    return self.losing_captures.get(self.next_losing_capture - 1).copied();
                }
            }
        }
    }
}

#[inline(always)]
fn declined_if(wanted: bool) -> MoveClasses {
    if wanted { MoveClasses::DECLINED_PROMOTIONS } else { MoveClasses::empty() }
}

/// Moves with their scores, each in one word with the score in the high half.
struct Candidates(ArrayVec<i32, MAX_MOVES>);

impl Candidates {
    /// Scores are kept to an eighth, to fit in 16 bits.
    const SCALE: i32 = 3;

    #[inline(always)]
    fn push(&mut self, mv: Move, score: i32) {
        self.0.push(score >> Self::SCALE << 16 | i32::from(mv.to_bits()));
    }

    #[inline(always)]
    fn take_best(&mut self) -> Option<(Move, i32)> {
        // With its place instead of its move in the low half, the maximum says where it is. This
        // has no branch to mispredict, and the compiler turns it into vector instructions.
        let ranked = (0..).zip(&self.0).map(|(place, &word)| word & !0xffff | (0xffff - place));
        let place = 0xffff - (ranked.fold(i32::MIN, i32::max) & 0xffff);
        let word = self.0.swap_pop(place as usize)?;
        Some((Move::from_bits(word as u16)?, word >> 16 << Self::SCALE))
    }

    #[inline(always)]
    fn add_captures(&mut self, cpu: impl Cpu, scene: &Scene, all_promotions: bool) {
        cpu.enter(
            #[inline(always)]
            move || {
                let classes = MoveClasses::CAPTURES | declined_if(all_promotions);
                scene.position.generate(classes, &mut CaptureScorer { scene, candidates: self });
            },
        );
    }

    #[inline(always)]
    fn add_quiets(&mut self, cpu: impl Cpu, scene: &Scene, all_promotions: bool) {
        cpu.enter(
            #[inline(always)]
            move || {
                let Scene { position, histories, contexts } = *scene;
                let mut scorer = QuietScorer {
                    quiet: histories.quiet_table(position.side_to_move()),
                    contextual: [0, 1, 2, 3, 4].map(|back| histories.context_table(contexts[back])),
                    checks: CheckSquares::new(position),
                    candidates: self,
                };
                let classes = MoveClasses::QUIETS | MoveClasses::DROPS;
                position.generate(classes | declined_if(all_promotions), &mut scorer);
            },
        );
    }
}

/// Scores captures by what they take and by their history.
struct CaptureScorer<'a> {
    scene: &'a Scene<'a>,
    candidates: &'a mut Candidates,
}

impl MoveSink for CaptureScorer<'_> {
    #[inline(always)]
    fn board_moves(&mut self, piece: Piece, from: Square, targets: Bitboard, promotes: bool) {
        for to in targets {
            let Some(victim) = self.scene.position.piece_on(to).map(Piece::kind) else { continue };
            let placed = piece.promoted().filter(|_| promotes).unwrap_or(piece);
            let gain = exchange::capture_gain(victim) + exchange::value(placed.kind())
                - exchange::value(piece.kind());
            let history = self.scene.histories.capture(Arrival::new(placed, false, to), victim);
            self.candidates
                .push(Move::new(from, to, promotes), tuned::victim_weight() * gain + history);
        }
    }

    #[inline(always)]
    fn drops(&mut self, _: Color, _: HandKind, _: Bitboard) {}
}

/// Scores quiet moves and drops by their histories.
struct QuietScorer<'a> {
    quiet: &'a QuietTable,
    contextual: [&'a ContextTable; 5],
    checks: CheckSquares,
    candidates: &'a mut Candidates,
}

impl QuietScorer<'_> {
    #[inline(always)]
    fn add(&mut self, mv: Move, placed: Piece, to: Square, bonus: i32) {
        let arrival = Arrival::new(placed, mv.is_drop(), to).index();
        let mut score = bonus + 2 * self.quiet[usize::from(mv.to_bits())].get();
        for table in self.contextual {
            score += table[arrival].get();
        }
        if self.checks.direct(placed.kind()).contains(to) {
            score += tuned::check_order_bonus();
        }
        self.candidates.push(mv, score);
    }
}

impl MoveSink for QuietScorer<'_> {
    #[inline(always)]
    fn board_moves(&mut self, piece: Piece, from: Square, targets: Bitboard, promotes: bool) {
        let placed = piece.promoted().filter(|_| promotes).unwrap_or(piece);
        let bonus = if promotes { tuned::promotion_order_bonus() } else { 0 };
        for to in targets {
            self.add(Move::new(from, to, promotes), placed, to, bonus);
        }
    }

    #[inline(always)]
    fn drops(&mut self, color: Color, kind: HandKind, targets: Bitboard) {
        for to in targets {
            self.add(Move::drop(kind, to), Piece::new(color, kind.on_board()), to, 0);
        }
    }
}
