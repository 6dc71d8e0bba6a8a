//! What a player has prepared for the position: a move of the book, or the steps of a plan.

use rand::{Rng, seq::IndexedRandom};
use shogi_core::{Game, Move, Piece, PieceKind, Position};

use super::{book, plan::Plan, repertoire, style::OpeningStyle};

/// Where the player is free to choose, the book is left after this move. Variety is had by then.
const LAST_FREE_BOOK_MOVE: u32 = 12;

/// No plan is followed after this move.
const LAST_PLANNED_MOVE: u32 = 70;

/// How many of a plan's steps are checked. The later ones stand in for one that is unsound now.
const STEPS_CHECKED: usize = 3;

/// About the noise of a short search.
const BOOK_MARGIN: Margin = Margin { sharp: 90, quiet: 90 };

/// A plan does not give up a pawn, which counts twice as it goes to the other hand. It does
/// overrule the network's taste: networks dislike a ranging rook, and a castle that is half built.
const PLAN_MARGIN: Margin = Margin { sharp: 180, quiet: 450 };

/// How many standard centipawns worse than the best move a prepared one may seem.
#[derive(Clone, Copy, Debug)]
pub(super) struct Margin {
    /// Where pieces are taken or promoted.
    pub(super) sharp: i32,
    /// Where the difference is one of taste alone.
    pub(super) quiet: i32,
}

/// How a player means to open.
#[derive(Clone, Copy, Debug)]
pub(super) struct Opening {
    pub(super) style: OpeningStyle,
    pub(super) uses_book: bool,
    pub(super) uses_plan: bool,
    /// Drawn once for each game, to choose among the plans of the style.
    pub(super) lot: u16,
}

/// Moves to play if the search finds them sound, most wanted first.
pub(super) struct Prepared {
    pub(super) moves: Vec<Move>,
    pub(super) margin: Margin,
    /// The steps of the plan, if they must wait because the opponent has begun a fight.
    pub(super) put_off: Vec<Move>,
}

impl Opening {
    /// The plan of the side to move, as long as there is time for one.
    pub(super) fn plan(self, game: &Game) -> Option<Plan> {
        (self.uses_plan && is_opening(game.position()))
            .then(|| repertoire::plan(self.style, game, self.lot))
    }

    pub(super) fn prepared(self, game: &Game, random: &mut impl Rng) -> Prepared {
        let from_book = self.book_move(game.position(), random);
        let (mut moves, margin) = match (from_book, self.plan(game)) {
            (Some(mv), _) => (vec![mv], BOOK_MARGIN),
            (None, Some(plan)) => (next_steps(plan, game, random), PLAN_MARGIN),
            (None, None) => (Vec::new(), PLAN_MARGIN),
        };
        // Otherwise a piece that is chased from its place would go back again and again.
        moves.retain(|&mv| {
            let next = game.position().key_after(mv);
            game.positions().iter().all(|earlier| earlier.key() != next)
        });
        let is_interrupted = from_book.is_none() && is_attacked(game.position());
        let put_off = if is_interrupted { std::mem::take(&mut moves) } else { Vec::new() };
        Prepared { moves, margin, put_off }
    }

    fn book_move(self, position: &Position, random: &mut impl Rng) -> Option<Move> {
        let wanted = match self.style {
            // The openings that need both sides to agree are in the book alone. One game in four
            // offers them.
            OpeningStyle::StaticRook => self.lot < u16::MAX / 4,
            OpeningStyle::Any => !self.uses_plan && position.move_number() <= LAST_FREE_BOOK_MOVE,
            _ => false,
        };
        if !(wanted && self.uses_book) {
            return None;
        }
        book::moves(position).choose(random).copied().filter(|&mv| position.is_legal(mv))
    }
}

fn next_steps(plan: Plan, game: &Game, random: &mut impl Rng) -> Vec<Move> {
    let mut steps = plan.steps(game);
    steps.truncate(STEPS_CHECKED);
    // Now and then the order changes, so that games in one style differ too.
    if steps.len() > 1
        && !steps[0].urgent
        && game.position().move_number() > 6
        && random.random_ratio(1, 5)
    {
        steps.swap(0, 1);
    }
    steps.iter().map(|step| step.mv).collect()
}

/// Whether a piece of the side to move is attacked by a pawn or by a lesser piece. What that
/// threatens often lies beyond a short search, but no player goes on castling without a thought.
fn is_attacked(position: &Position) -> bool {
    let rank = |piece: Piece| match piece.kind().unpromoted() {
        PieceKind::Pawn => 0,
        PieceKind::Lance | PieceKind::Knight => 1,
        PieceKind::Silver | PieceKind::Gold => 2,
        _ => 3,
    };
    let us = position.side_to_move();
    position.pieces().filter(|(_, piece)| piece.color() == us).any(|(square, victim)| {
        let attackers = position.attackers(!us, square, position.occupied()).into_iter();
        let mut attackers = attackers.filter_map(|from| position.piece_on(from));
        attackers.any(|attacker| rank(attacker) < rank(victim).max(1))
    })
}

/// The move number alone would not do: a position that is set up is numbered 1, whatever it is.
fn is_opening(position: &Position) -> bool {
    let pawns = position.pieces().filter(|(_, piece)| piece.kind() == PieceKind::Pawn).count();
    position.move_number() <= LAST_PLANNED_MOVE && pawns >= 12
}
