//! Legal move generation.
//!
//! There is one generator. It hands out sets of destinations, so a list, a search's scorer and
//! perft's counter each take them in the way that is cheapest for them.

mod checks;
mod sink;

pub use checks::CheckSquares;
pub use sink::{MAX_MOVES, MoveList, MoveSink};

use crate::{Bitboard, Color, HandKind, Movement, Piece, PieceKind, Position, Square, attacks};

bitflags::bitflags! {
    /// Which of the legal moves to generate. In check, they are the evasions of those classes.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct MoveClasses: u8 {
        /// Moves that take a piece.
        const CAPTURES = 1;
        /// Moves to an empty square.
        const QUIETS = 2;
        /// Drops.
        const DROPS = 4;
        /// Among those, also the moves that decline a promotion which loses no way of moving: by a
        /// pawn, bishop or rook, or by a lance to the second rank. They matter only as a way round
        /// mate by a pawn drop, so a search may leave them out.
        const DECLINED_PROMOTIONS = 8;
    }
}

impl Position {
    /// Every legal move.
    pub fn legal_moves(&self) -> MoveList {
        self.moves(MoveClasses::all())
    }

    /// The legal moves of the given classes.
    ///
    /// ```
    /// use shogi_core::{MoveClasses, Position};
    ///
    /// let position: Position = "4k4/9/4p4/4P4/9/9/9/9/4K4 b - 1".parse()?;
    /// assert_eq!(position.moves(MoveClasses::CAPTURES).as_slice(), ["5d5c+".parse()?]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn moves(&self, classes: MoveClasses) -> MoveList {
        let mut moves = MoveList::new();
        self.generate(classes, &mut moves);
        moves
    }

    /// Whether the side to move has a legal move. If not, it has lost.
    pub fn has_legal_move(&self) -> bool {
        self.count_legal_moves() > 0
    }

    /// The number of legal moves, without listing them.
    #[inline(always)]
    pub fn count_legal_moves(&self) -> u32 {
        let mut counter = sink::Counter(0);
        // A copy for each side turns its zones and directions into constants.
        let (all, classes) = (self.occupied_by(self.side_to_move()), MoveClasses::all());
        match self.side_to_move() {
            Color::Black => self.generate_for(Color::Black, all, classes, &mut counter),
            Color::White => self.generate_for(Color::White, all, classes, &mut counter),
        }
        counter.0
    }

    /// Gives `sink` the legal moves of the given classes.
    #[inline(always)]
    pub fn generate(&self, classes: MoveClasses, sink: &mut impl MoveSink) {
        let us = self.side_to_move();
        self.generate_for(us, self.occupied_by(us), classes, sink);
    }

    /// `us` is the side to move, and `movers` are those of its pieces whose moves are wanted.
    #[inline(always)]
    fn generate_for(
        &self,
        us: Color,
        movers: Bitboard,
        classes: MoveClasses,
        sink: &mut impl MoveSink,
    ) {
        let empty = !self.occupied();
        let mut landings = Bitboard::EMPTY;
        if classes.contains(MoveClasses::CAPTURES) {
            landings |= self.occupied_by(!us);
        }
        if classes.contains(MoveClasses::QUIETS) {
            landings |= empty;
        }
        let answers = self.check_answers();
        let declining = classes.contains(MoveClasses::DECLINED_PROMOTIONS);
        let mut generator =
            Generator { position: self, us, movers, targets: landings & answers, declining, sink };

        if !generator.targets.is_empty() {
            let only_captures =
                !classes.contains(MoveClasses::QUIETS) || answers == self.checkers();
            generator.pawns();
            generator.lances(only_captures);
            generator.pieces(only_captures);
        }
        generator.king(landings);
        if classes.contains(MoveClasses::DROPS) && !self.hand(us).is_empty() {
            generator.drops(empty & answers);
        }
    }
}

struct Generator<'a, S> {
    position: &'a Position,
    us: Color,
    movers: Bitboard,
    /// Where pieces other than the king may land.
    targets: Bitboard,
    declining: bool,
    sink: &'a mut S,
}

impl<S: MoveSink> Generator<'_, S> {
    #[inline(always)]
    fn ours(&self, movement: Movement) -> Bitboard {
        self.position.moving_as(movement) & self.movers
    }

    /// The squares on which a piece of `kind` that could promote may stay as it is.
    #[inline(always)]
    fn may_decline(&self, kind: PieceKind) -> Bitboard {
        match kind {
            PieceKind::Pawn | PieceKind::Bishop | PieceKind::Rook if !self.declining => {
                Bitboard::EMPTY
            }
            PieceKind::Lance if !self.declining => {
                !Bitboard::dead_squares(self.us, PieceKind::Knight)
            }
            _ => !Bitboard::dead_squares(self.us, kind),
        }
    }

    /// Our pawns or lances, but for those that a pin keeps from going forward.
    #[inline(always)]
    fn free_to_advance(&self, movement: Movement) -> Bitboard {
        let pieces = self.ours(movement);
        let pinned = pieces & self.position.shields(self.us);
        match self.position.king(self.us) {
            Some(king) if !pinned.is_empty() => pieces - (pinned - Bitboard::file_of(king)),
            _ => pieces,
        }
    }

    /// The moves of pawns or lances that have gone `distance` ranks to reach `front`.
    #[inline(always)]
    fn advance(&mut self, kind: PieceKind, distance: usize, front: Bitboard) {
        let (piece, targets) = (Piece::new(self.us, kind), front & self.targets);
        let promotions = targets & Bitboard::promotion_zone(self.us);
        if !promotions.is_empty() {
            self.sink.advances(piece, distance, promotions, true);
        }
        self.sink.advances(piece, distance, targets - (promotions - self.may_decline(kind)), false);
    }

    #[inline(always)]
    fn pawns(&mut self) {
        self.advance(PieceKind::Pawn, 1, self.free_to_advance(Movement::Pawn).advanced(self.us));
    }

    /// All lances go forward together, a rank at a time: most stop soon, behind their pawns.
    #[inline(always)]
    fn lances(&mut self, only_captures: bool) {
        let (position, us) = (self.position, self.us);
        let mut front = self.free_to_advance(Movement::Lance);
        if only_captures {
            front = self.capturing(front);
        }
        let last_rank = Bitboard::dead_squares(us, PieceKind::Lance);
        let mut distance = 0;
        while !front.is_empty() {
            distance += 1;
            front = front.advanced(us);
            self.advance(PieceKind::Lance, distance, front);
            front -= position.occupied() | last_rank;
        }
    }

    /// Everything but the pawns, the lances and the king.
    #[inline(always)]
    fn pieces(&mut self, only_captures: bool) {
        let (position, us, occupied) = (self.position, self.us, self.position.occupied());
        let mut steppers =
            self.ours(Movement::Knight) | self.ours(Movement::Silver) | self.ours(Movement::Gold);
        let mut sliders = self.ours(Movement::Bishop) | self.ours(Movement::Rook);
        // Few pieces can take or answer a check, and it is cheaper to find those than to ask each.
        match position.checkers().first() {
            None if !only_captures => {}
            Some(checker) if only_captures => {
                let takers = position.attackers(us, checker, occupied);
                steppers &= takers;
                sliders &= takers;
            }
            _ => steppers &= self.near_targets(),
        }
        // Most steppers are neither pinned nor near enough to promote, and need no questions asked.
        let may_promote = Bitboard::near_promotion(us) - position.moving_as(Movement::Gold);
        let plain = steppers - may_promote - position.shields(us);
        self.sink.steps(position, us, plain, self.targets);

        let free = sliders - position.shields(us);
        for (from, piece) in position.pieces_on(free & position.moving_as(Movement::Bishop)) {
            self.piece(piece, from, attacks::bishop(from, occupied) | attacks::steps(piece, from));
        }
        for (from, piece) in position.pieces_on(free & position.moving_as(Movement::Rook)) {
            self.piece(piece, from, attacks::rook(from, occupied) | attacks::steps(piece, from));
        }
        let pinned_or_promoting = (steppers - plain) | (sliders - free);
        for (from, piece) in position.pieces_on(pinned_or_promoting) {
            self.piece(
                piece,
                from,
                attacks::of(piece, from, occupied) & position.pin_line(us, from),
            );
        }
    }

    /// The squares of our knights, silvers and golds that may reach a target. A few more do no
    /// harm, so steps are let wrap round the edge of the board.
    #[inline(always)]
    fn near_targets(&self) -> Bitboard {
        let (them, targets) = (!self.us, self.targets);
        let behind = targets.advanced(them);
        let column = behind | targets | targets.advanced(self.us);
        let knights = self.ours(Movement::Knight);
        ((column | column.sideways()) - knights) | (behind.advanced(them).sideways() & knights)
    }

    /// Those of `lances` that may have a target as the first piece in their way.
    #[inline(always)]
    fn capturing(&self, lances: Bitboard) -> Bitboard {
        let occupied = self.position.occupied();
        match self.us {
            Color::Black => lances & self.targets.next_towards_rank_i(occupied),
            Color::White if lances.next_towards_rank_i(occupied).intersects(self.targets) => lances,
            Color::White => Bitboard::EMPTY,
        }
    }

    #[inline(always)]
    fn piece(&mut self, piece: Piece, from: Square, reach: Bitboard) {
        let mut targets = reach & self.targets;
        let zone = Bitboard::promotion_zone(self.us);
        if zone.intersects(targets | Bitboard::of(from)) && piece.promoted().is_some() {
            let promotions = if zone.contains(from) { targets } else { targets & zone };
            self.sink.board_moves(piece, from, promotions, true);
            targets -= promotions - self.may_decline(piece.kind());
        }
        self.sink.board_moves(piece, from, targets, false);
    }

    #[inline(always)]
    fn king(&mut self, landings: Bitboard) {
        let Some(from) = self.position.king(self.us) else { return };
        let steps = attacks::king(from) & landings;
        if !steps.is_empty() && self.movers.contains(from) {
            // Without the king, so that it cannot hide from a slider behind itself.
            let occupied = self.position.occupied() - Bitboard::of(from);
            let attacked = self.position.coverage_around(!self.us, from, occupied).once;
            self.sink.board_moves(
                Piece::new(self.us, PieceKind::King),
                from,
                steps - attacked,
                false,
            );
        }
    }

    #[inline(always)]
    fn drops(&mut self, squares: Bitboard) {
        let (position, us) = (self.position, self.us);
        let hand = position.hand(us);
        let live = |kind: HandKind| squares - Bitboard::dead_squares(us, kind.on_board());
        if hand.has(HandKind::Pawn) {
            let targets = live(HandKind::Pawn) & position.files_without_pawn();
            self.sink.drops(us, HandKind::Pawn, targets - position.pawn_drop_mate(targets));
        }
        for &kind in &HandKind::ALL[HandKind::Pawn.index() + 1..] {
            if hand.has(kind) {
                self.sink.drops(us, kind, live(kind));
            }
        }
    }
}
