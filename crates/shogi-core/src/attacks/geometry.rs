//! Attack sets that do not depend on what else is on the board.

use crate::{Bitboard, Color, Movement, Piece, PieceKind, Square};

/// A step in files and ranks, as Black sees it: forward is minus one rank.
pub(super) type Step = (i8, i8);

pub(super) const FILE_STEPS: &[Step] = &[(0, -1), (0, 1)];
pub(super) const RANK_STEPS: &[Step] = &[(-1, 0), (1, 0)];
pub(super) const DIAGONAL_STEPS: &[Step] = &[(-1, -1), (1, -1), (-1, 1), (1, 1)];
const STRAIGHT_STEPS: &[Step] = &[(0, -1), (0, 1), (-1, 0), (1, 0)];
const KING_STEPS: &[Step] = &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// Walks from square number `from` along each of `steps`, stopping on a square of `occupied`.
/// This is the slow definition from which every table is filled.
pub(super) const fn slide(from: usize, steps: &[Step], occupied: u128) -> u128 {
    let mut reached = 0;
    let mut direction = 0;
    while direction < steps.len() {
        let (files, ranks) = steps[direction];
        let (mut file, mut rank) = ((from / 9) as i8 + files, (from % 9) as i8 + ranks);
        while file >= 0 && file < 9 && rank >= 0 && rank < 9 {
            let square = 1 << (9 * file + rank);
            reached |= square;
            if occupied & square != 0 {
                break;
            }
            (file, rank) = (file + files, rank + ranks);
        }
        direction += 1;
    }
    reached
}

/// Turns a set half a turn when it is wanted for White.
const fn turned(color: Color, squares: u128) -> Bitboard {
    Bitboard::from_bits([squares, squares.reverse_bits() >> (128 - Square::COUNT)][color.index()])
}

const fn single_steps(kind: PieceKind) -> &'static [Step] {
    match (kind, kind.movement()) {
        (PieceKind::King | PieceKind::Horse | PieceKind::Dragon, _) => KING_STEPS,
        (_, Movement::Pawn) => &[(0, -1)],
        (_, Movement::Knight) => &[(-1, -2), (1, -2)],
        (_, Movement::Silver) => &[(-1, -1), (0, -1), (1, -1), (-1, 1), (1, 1)],
        (_, Movement::Gold) => &[(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (0, 1)],
        _ => &[],
    }
}

type BySquare = [Bitboard; Square::COUNT];
const BLANK: BySquare = [Bitboard::EMPTY; Square::COUNT];

const fn slides_from_everywhere(color: Color, steps: &[Step], occupied: u128) -> BySquare {
    table!(Bitboard::EMPTY; Square::COUNT, |from| {
        turned(color, slide(Square::ALL[from].relative_to(color).index(), steps, occupied))
    })
}

static STEPS: [BySquare; Piece::COUNT] = table!(BLANK; Piece::COUNT, |index| {
    let piece = Piece::ALL[index];
    slides_from_everywhere(piece.color(), single_steps(piece.kind()), u128::MAX)
});
static LANCE_RAYS: [BySquare; Color::COUNT] =
    table!(BLANK; Color::COUNT, |color| slides_from_everywhere(Color::ALL[color], &[(0, -1)], 0));
static BISHOP_RAYS: BySquare = slides_from_everywhere(Color::Black, DIAGONAL_STEPS, 0);
static ROOK_RAYS: BySquare = slides_from_everywhere(Color::Black, STRAIGHT_STEPS, 0);

static ON_EMPTY_BOARD: [BySquare; Piece::COUNT] = table!(BLANK; Piece::COUNT, |index| {
    let piece = Piece::ALL[index];
    let rays = match piece.kind().movement() {
        Movement::Lance => &LANCE_RAYS[piece.color().index()],
        Movement::Bishop => &BISHOP_RAYS,
        Movement::Rook => &ROOK_RAYS,
        _ => &BLANK,
    };
    table!(Bitboard::EMPTY; Square::COUNT, |from| {
        Bitboard::from_bits(STEPS[index][from].bits() | rays[from].bits())
    })
});

/// For each movement, where a piece must stand to attack some square of an empty board. All are
/// wanted at once, so they share two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Origins([Bitboard; Movement::COUNT]);

static ORIGINS: [[Origins; Color::COUNT]; Square::COUNT] = {
    const NONE: Origins = Origins([Bitboard::EMPTY; Movement::COUNT]);
    table!([NONE; Color::COUNT]; Square::COUNT, |square| table!(NONE; Color::COUNT, |color| {
        Origins(table!(Bitboard::EMPTY; Movement::COUNT, |movement| {
            // A piece attacks the square if the same enemy piece on the square would attack it.
            // The movements are numbered as the unpromoted kinds are.
            let enemy = Piece::new(Color::ALL[1 - color], PieceKind::ALL[movement]);
            ON_EMPTY_BOARD[enemy.index()][square]
        }))
    }))
};

/// For each pair on one line, the walk from the first square towards the second. It ends at the
/// edge, or just short of the second square if `stop_short`.
const fn walks_between_pairs(stop_short: bool) -> [BySquare; Square::COUNT] {
    let mut table = [BLANK; Square::COUNT];
    let mut index = 0;
    while index < Square::COUNT * KING_STEPS.len() {
        let (from, step) = (index / KING_STEPS.len(), [KING_STEPS[index % KING_STEPS.len()]]);
        let ray = slide(from, &step, 0);
        let mut remaining = ray;
        while remaining != 0 {
            let to = remaining.trailing_zeros() as usize;
            let beyond = slide(to, &step, 0) | 1 << to;
            table[from][to] = Bitboard::from_bits(if stop_short { ray & !beyond } else { ray });
            remaining &= remaining - 1;
        }
        index += 1;
    }
    table
}

static BETWEEN: [BySquare; Square::COUNT] = walks_between_pairs(true);
static RAY_THROUGH: [BySquare; Square::COUNT] = walks_between_pairs(false);

/// The squares from which a piece might attack a neighbour of some central square.
#[derive(Clone, Copy)]
pub(crate) struct NearAttackers {
    pub(crate) steppers: Bitboard,
    pub(crate) lances: Bitboard,
    pub(crate) bishops: Bitboard,
    pub(crate) rooks: Bitboard,
}

static NEAR_ATTACKERS: [NearAttackers; Square::COUNT] = {
    const NONE: Bitboard = Bitboard::EMPTY;
    const NOWHERE: NearAttackers =
        NearAttackers { steppers: NONE, lances: NONE, bishops: NONE, rooks: NONE };
    table!(NOWHERE; Square::COUNT, |centre| {
        let (mut steppers, mut lances, mut bishops, mut rooks) = (0, 0, 0, 0);
        let mut neighbours = slide(centre, KING_STEPS, u128::MAX);
        while neighbours != 0 {
            let square = neighbours.trailing_zeros() as usize;
            steppers |= STEPS[Piece::BlackKing.index()][square].bits()
                | STEPS[Piece::BlackKnight.index()][square].bits()
                | STEPS[Piece::WhiteKnight.index()][square].bits();
            lances |= LANCE_RAYS[0][square].bits() | LANCE_RAYS[1][square].bits();
            bishops |= BISHOP_RAYS[square].bits();
            rooks |= ROOK_RAYS[square].bits();
            neighbours &= neighbours - 1;
        }
        NearAttackers {
            steppers: Bitboard::from_bits(steppers),
            lances: Bitboard::from_bits(lances),
            bishops: Bitboard::from_bits(bishops),
            rooks: Bitboard::from_bits(rooks),
        }
    })
};

/// The squares `piece` reaches from `from` without sliding.
#[inline(always)]
pub(crate) fn steps(piece: Piece, from: Square) -> Bitboard {
    STEPS[piece][from]
}

/// The squares `piece` attacks from `from` when nothing is in its way.
#[inline(always)]
pub(crate) fn on_empty_board(piece: Piece, from: Square) -> Bitboard {
    ON_EMPTY_BOARD[piece][from]
}

/// A lance's attacks on an empty board.
#[inline(always)]
pub(crate) fn lance_ray(color: Color, from: Square) -> Bitboard {
    LANCE_RAYS[color][from]
}

/// For each movement, the squares from which `color` would attack `square` on an empty board.
#[inline(always)]
pub(crate) fn origins(color: Color, square: Square) -> &'static [Bitboard; Movement::COUNT] {
    &ORIGINS[square][color].0
}

#[inline(always)]
pub(crate) fn near_attackers(centre: Square) -> &'static NearAttackers {
    &NEAR_ATTACKERS[centre]
}

/// The squares strictly between two that share a file, rank or diagonal; otherwise none.
#[inline(always)]
pub fn between(from: Square, to: Square) -> Bitboard {
    BETWEEN[from][to]
}

/// The squares from next to `from`, through `through`, to the edge of the board; none if the two
/// share no line. A piece on `through` that is pinned to a king on `from` must stay on these.
#[inline(always)]
pub fn ray_through(from: Square, through: Square) -> Bitboard {
    RAY_THROUGH[from][through]
}
