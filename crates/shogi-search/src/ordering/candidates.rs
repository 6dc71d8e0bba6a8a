//! Scoring moves, and finding the best of those left.

use arrayvec::ArrayVec;
use shogi_core::{
    Bitboard, Color, HandKind, Move, MoveClasses, MoveSink, Origin, Piece, Position, Square,
    cpu::Cpu,
};

use super::{
    drops::{DropHistories, DropScores},
    focus::Focus,
    history::{ContextTable, Contexts, Histories, PieceTo, QuietTable, weighed},
    lanes::{ROW, Words},
    ranking::Ranking,
    tactics::{Prospects, Tactics},
};
use crate::{exchange, parameters as tuned};

/// What moves are scored by.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) position: &'a Position,
    pub(crate) histories: &'a Histories,
    pub(crate) contexts: &'a Contexts,
}

/// The moves of one stage that have not been tried yet.
///
/// A hand can offer hundreds of drops, of which one or two are usually tried. So only the best drop
/// of each kind is listed, and the next best takes its place when it goes.
pub(crate) struct Candidates {
    listed: Ranking,
    /// The drops that are not listed yet, for each kind in hand.
    drops: ArrayVec<DropScores, { HandKind::COUNT }>,
    /// Where each kind is among those, and where its best drop is listed.
    places: [[u16; 2]; HandKind::COUNT],
    /// The drop that was taken last, if its successor has still to be listed.
    taken: Option<HandKind>,
    /// What the opponent attacks, or every square while that is not known.
    pub(crate) attacked: Bitboard,
}

impl Candidates {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self {
            listed: Ranking::new(),
            drops: ArrayVec::new(),
            places: Default::default(),
            taken: None,
            attacked: Bitboard::ALL,
        }
    }

    #[inline(always)]
    pub(crate) fn add_captures(&mut self, cpu: impl Cpu, scene: &Scene, all_promotions: bool) {
        cpu.enter(
            #[inline(always)]
            move || {
                let mut scorer = CaptureScorer { scene: *scene, listed: &mut self.listed };
                scene
                    .position
                    .generate(MoveClasses::CAPTURES | declined(all_promotions), &mut scorer);
                self.listed.close();
            },
        );
    }

    /// The best capture, with its score.
    #[inline(always)]
    pub(crate) fn take_capture(&mut self) -> Option<(Move, i32)> {
        self.listed.take_best()
    }

    #[inline(always)]
    pub(crate) fn add_quiets(
        &mut self,
        cpu: impl Cpu,
        scene: &Scene,
        all_promotions: bool,
        only_checks: bool,
    ) {
        cpu.enter(
            #[inline(always)]
            move || {
                // The other contexts are shared with the node's siblings, and so are in the cache.
                let [_, last_move, ..] = *scene.contexts;
                scene.histories.prefetch(last_move, scene.position.side_to_move());
                let tactics = &Tactics::of(scene.position);
                self.attacked = tactics.attacked;
                let focus = &if scene.position.in_check() {
                    Focus::NONE
                } else {
                    Focus::of(scene.contexts, tactics.crossfire)
                };
                self.listed.clear();
                let mut scorer = QuietScorer {
                    tables: Tables::of(scene),
                    tactics,
                    focus,
                    wanted: if only_checks { Bitboard::EMPTY } else { Bitboard::ALL },
                    candidates: self,
                };
                let classes = MoveClasses::QUIETS | MoveClasses::DROPS | declined(all_promotions);
                scene.position.generate(classes, &mut scorer);
                self.listed.close();
            },
        );
    }

    #[inline(always)]
    pub(crate) fn take_quiet(&mut self, cpu: impl Cpu) -> Option<(Move, i32)> {
        if let Some(kind) = self.taken.take() {
            cpu.enter(
                #[inline(always)]
                || self.list_next_drop(kind),
            );
        }
        let (mv, score) = self.listed.take_best()?;
        if let Origin::Hand(kind) = mv.origin() {
            self.taken = Some(kind);
        }
        Some((mv, score))
    }

    #[inline(always)]
    fn list_next_drop(&mut self, kind: HandKind) {
        let [scores, place] = self.places[kind];
        if let Some((to, score)) = self.drops[usize::from(scores)].take_best() {
            self.listed.replace(place.into(), Move::drop(kind, to), score);
        }
    }
}

#[inline(always)]
fn declined(wanted: bool) -> MoveClasses {
    if wanted { MoveClasses::DECLINED_PROMOTIONS } else { MoveClasses::empty() }
}

/// Scores captures by what they take and by their history.
struct CaptureScorer<'a> {
    scene: Scene<'a>,
    listed: &'a mut Ranking,
}

impl MoveSink for CaptureScorer<'_> {
    #[inline(always)]
    fn board_moves(&mut self, piece: Piece, from: Square, targets: Bitboard, promotes: bool) {
        for to in targets {
            let Some(victim) = self.scene.position.piece_on(to).map(Piece::kind) else { continue };
            let placed = piece.promoted().filter(|_| promotes).unwrap_or(piece);
            let gain = exchange::capture_gain(victim) + exchange::value(placed.kind())
                - exchange::value(piece.kind());
            let history = self.scene.histories.capture(PieceTo::new(placed, false, to), victim);
            self.listed
                .push(Move::new(from, to, promotes), tuned::victim_weight() * gain + history);
        }
    }

    #[inline(always)]
    fn drops(&mut self, _: Color, _: HandKind, _: Bitboard) {}
}

/// The histories that score a node's quiet moves.
struct Tables<'a> {
    quiet: &'a QuietTable,
    contextual: [&'a ContextTable; 4],
}

impl<'a> Tables<'a> {
    #[inline(always)]
    fn of(&Scene { position, histories, contexts }: &Scene<'a>) -> Self {
        Self {
            quiet: histories.quiet_table(position.side_to_move()),
            contextual: std::array::from_fn(|index| histories.context_table(contexts[index])),
        }
    }

    #[inline(always)]
    fn score(&self, mv: Move, piece_to: usize) -> i32 {
        let [a, b, c, d] = self.contextual;
        let in_contexts = [a[piece_to], b[piece_to], c[piece_to], d[piece_to]];
        8 * i32::from(weighed(self.quiet[usize::from(mv.to_bits())], in_contexts))
    }

    /// The terms of that score for every drop of a kind, which lie side by side in each table.
    #[inline(always)]
    fn of_drops(&self, color: Color, kind: HandKind) -> DropHistories<'a> {
        let first_move = usize::from(Move::drop(kind, Square::S1a).to_bits());
        let first_piece_to = PieceTo::row(Piece::new(color, kind.on_board()), true);
        let [a, b, c, d] = self.contextual;
        DropHistories {
            quiet: row(self.quiet, first_move),
            contextual: [
                row(a, first_piece_to),
                row(b, first_piece_to),
                row(c, first_piece_to),
                row(d, first_piece_to),
            ],
        }
    }
}

#[inline(always)]
fn row<T>(table: &[T], first: usize) -> &[T; ROW] {
    table[first..].first_chunk().expect("the table is padded")
}

/// Scores quiet moves and drops by their histories and their tactics.
struct QuietScorer<'a> {
    tables: Tables<'a>,
    tactics: &'a Tactics,
    focus: &'a Focus,
    /// The squares wanted even where a move gives no check.
    wanted: Bitboard,
    candidates: &'a mut Candidates,
}

impl MoveSink for QuietScorer<'_> {
    #[inline(always)]
    fn board_moves(&mut self, piece: Piece, from: Square, targets: Bitboard, promotes: bool) {
        let placed = piece.promoted().filter(|_| promotes).unwrap_or(piece);
        let Prospects { checks, dangers, strikes, penalty } =
            self.tactics.of_move(from, piece.kind(), placed.kind());
        let bonus = i32::from(promotes) * tuned::promotion_order_bonus()
            + self.tactics.relief(piece.kind(), from);
        let row = PieceTo::row(placed, false);
        let targets = targets & (self.wanted | checks);
        let (checks, dangers, strikes) =
            (&Words::of(checks), &Words::of(dangers), &Words::of(strikes));
        for to in targets {
            let mv = Move::new(from, to, promotes);
            let on = |squares: &Words, amount: i32| squares.bit(to) * amount;
            let score = self.tables.score(mv, row + to.index())
                + bonus
                + self.focus.on(to)
                + on(checks, tuned::check_order_bonus())
                + on(strikes, tuned::strike_order_bonus())
                - on(dangers, penalty);
            self.candidates.listed.push(mv, score);
        }
    }

    #[inline(always)]
    fn drops(&mut self, color: Color, kind: HandKind, targets: Bitboard) {
        let prospects = self.tactics.of_drop(kind.on_board());
        let targets = targets & (self.wanted | prospects.checks);
        if targets.is_empty() {
            return;
        }
        let Candidates { listed, drops, places, .. } = self.candidates;
        let index = drops.len();
        drops.push(DropScores::new(
            self.tables.of_drops(color, kind),
            self.focus,
            targets,
            prospects,
        ));
        if let Some((to, score)) = drops[index].take_best() {
            places[kind] = [index as u16, listed.push(Move::drop(kind, to), score) as u16];
        }
    }
}
