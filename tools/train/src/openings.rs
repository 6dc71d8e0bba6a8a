//! Where self-play games start. Left alone, a network plays one opening and learns no other.

use rand::{Rng, seq::IndexedRandom};
use shogi_core::{
    Color, Game, HandKind, Handicap, Move, MoveClasses, Piece, PieceKind, Position, Setup, Square,
};

/// A start that ends in unsearched moves.
pub(crate) struct Opening {
    pub(crate) game: Game,
    /// Whether the sides should be level, so that a lopsided score means a blunder was made.
    pub(crate) is_even: bool,
}

/// Ways for Black to develop and castle. A side follows one for a random number of moves.
const PLANS: [&str; 12] = [
    // Static rook: Yagura, Gangi, boat, Anaguma, climbing silver, left Mino, and a quick start.
    "7g7f 6g6f 7i6h 6h7g 6i7h 4i5h 5i6i 5g5f 5h6g 3i4h 8h7i 2g2f 7i6h 6i7i 7i8h 3g3f",
    "7g7f 6g6f 6i7h 7i6h 6h6g 2g2f 3i4h 4i5h 5i6i 4g4f 4h4g 8h7g 3g3f 6i7i 2i3g",
    "2g2f 7g7f 3i4h 5i6h 6h7h 4i5h 5g5f 2f2e 9g9f 3g3f 7i6h 6h5g",
    "2g2f 7g7f 3i4h 5i6h 6h7h 5g5f 4h5g 6g6f 8h7g 7h8h 9i9h 8h9i 7i8h 6i7i 4i5h 5h6g",
    "2g2f 2f2e 6i7h 3i3h 3h2g 2g2f 7g7f 5i6i 4i5h 1g1f",
    "7g7f 2g2f 6g6f 3i4h 4i5h 5i6h 7i7h 8h7g 6h7i 7i8h 5g5f 5h6g 9g9f",
    "2g2f 7g7f 6i7h 2f2e 3i3h 5i6h 4g4f 3h4g 3g3f 2i3g 4i4h 2h2i 4g5f",
    // Ranging rook: central, fourth-file, third-file and opposing with Mino, then Anaguma.
    "5g5f 2h5h 7g7f 5f5e 5i4h 4h3h 3h2h 3i3h 8h7g 7i6h 6h5g 1g1f 6i7h",
    "7g7f 6g6f 2h6h 8h7g 7i7h 5i4h 4h3h 3h2h 3i3h 6i5h 1g1f 7h6g 4g4f 5h4g",
    "7g7f 6g6f 2h7h 8h7g 7i6h 5i4h 4h3h 3h2h 3i3h 6i5h 7f7e 6h6g 1g1f",
    "7g7f 6g6f 8h7g 2h8h 7i6h 5i4h 4h3h 3h2h 3i3h 6i5h 6h6g 1g1f 5g5f",
    "7g7f 6g6f 2h6h 8h7g 7i7h 5i4h 4h3h 3h2h 1i1h 2h1i 3i2h 4i3i 6i5h 7h6g 5h4h",
];

/// The handicaps that people give most; the others are drawn less often.
const USUAL_HANDICAPS: [Handicap; 5] =
    [Handicap::Lance, Handicap::Bishop, Handicap::Rook, Handicap::RookLance, Handicap::TwoPiece];

pub(crate) fn choose(random: &mut impl Rng) -> Opening {
    let (start, is_even, planned) = match random.random_range(0..100) {
        0..2 => (entering_kings(random), false, false),
        2..4 => (pick(&Handicap::ALL, random).position(), false, true),
        4..8 => (pick(&USUAL_HANDICAPS, random).position(), false, true),
        8..60 => (Position::start(), true, true),
        _ => (Position::start(), true, false),
    };
    let mut game = Game::new(start);
    if planned {
        follow_plans(&mut game, random);
    }
    for _ in 0..random.random_range(2..=6) {
        if let Some(mv) = random_move(game.position(), random) {
            game.play(mv).expect("the move was generated");
        }
    }
    Opening { game, is_even }
}

/// A move on the board that takes nothing and does not plainly give a piece away.
pub(crate) fn random_move(position: &Position, random: &mut impl Rng) -> Option<Move> {
    let mut moves = position.moves(MoveClasses::QUIETS);
    moves.retain(|mv| is_safe(position, *mv));
    moves.choose(random).copied()
}

fn is_safe(position: &Position, mv: Move) -> bool {
    let us = position.side_to_move();
    let mut after = position.clone();
    after.make(mv);
    let is_attacked_by = |color| !after.attackers(color, mv.to(), after.occupied()).is_empty();
    let is_pawn = position.moved_piece(mv).kind() == PieceKind::Pawn;
    !is_attacked_by(!us) || (is_pawn && is_attacked_by(us))
}

/// Each side plays the moves of a plan that it safely can, until one side's run out.
fn follow_plans(game: &mut Game, random: &mut impl Rng) {
    let mut plans = Color::ALL.map(|color| plan_moves(pick(&PLANS, random), color));
    for _ in 0..random.random_range(4..32) {
        let position = game.position();
        let is_playable = |&mv: &Move| position.is_legal(mv) && is_safe(position, mv);
        let Some(mv) = plans[position.side_to_move()].find(is_playable) else { return };
        game.play(mv).expect("the move was checked");
    }
}

fn plan_moves(plan: &str, color: Color) -> impl Iterator<Item = Move> {
    plan.split(' ').map(move |text| {
        let mv: Move = text.parse().expect("a plan holds moves");
        if color == Color::Black { mv } else { mv.rotated() }
    })
}

/// A late position in which one king or both have set out for the far camp.
fn entering_kings(random: &mut impl Rng) -> Position {
    loop {
        if let Ok(position) = Position::try_from(scatter(random))
            && !position.in_check()
        {
            return position;
        }
    }
}

/// Deals out the set, half to each side, in hand or around the owner's king. The result may break
/// the rules.
fn scatter(random: &mut impl Rng) -> Setup {
    let mut setup = Setup::empty();
    setup.move_number = 120;
    let runner = pick(&Color::ALL, random);
    let kings = Color::ALL.map(|color| {
        let rank = random.random_range(1..=if color == runner { 5 } else { 9 });
        Square::new(random.random_range(1..=9), rank).expect("both are in range").relative_to(color)
    });
    for color in Color::ALL {
        for kind in HandKind::ALL {
            for _ in 0..kind.in_set() / 2 {
                let near =
                    kings[color].offset(random.random_range(-4..=4), random.random_range(-2..=2));
                let free = near.filter(|&square| {
                    setup.board[square].is_none()
                        && !kings.contains(&square)
                        && random.random_bool(0.9)
                });
                match free {
                    Some(square) => place(&mut setup, color, kind, square),
                    None => setup.hands[color][kind] += 1,
                }
            }
        }
    }
    setup.board[kings[Color::Black]] = Some(Piece::BlackKing);
    setup.board[kings[Color::White]] = Some(Piece::WhiteKing);
    setup
}

/// Puts a piece on `square`, promoted if that is in the far camp. A file's second pawn is held.
fn place(setup: &mut Setup, color: Color, kind: HandKind, square: Square) {
    let piece = Piece::new(color, kind.on_board());
    let is_on_file =
        |other: &Square| other.file() == square.file() && setup.board[*other] == Some(piece);
    if square.relative_to(color).rank() <= 3 {
        setup.board[square] = Some(piece.promoted().unwrap_or(piece));
    } else if kind == HandKind::Pawn && Square::ALL.iter().any(is_on_file) {
        setup.hands[color][kind] += 1;
    } else {
        setup.board[square] = Some(piece);
    }
}

fn pick<T: Copy>(choices: &[T], random: &mut impl Rng) -> T {
    choices[random.random_range(0..choices.len())]
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    #[test]
    fn every_plan_can_be_played_through() {
        for plan in PLANS {
            let mut position = Position::start();
            for mv in plan_moves(plan, Color::Black) {
                assert!(position.play(mv).is_ok(), "{mv} in {plan}");
                position.pass();
            }
        }
    }

    #[test]
    fn openings_include_handicaps_ranging_rooks_and_entering_kings() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let games: Vec<_> = (0..400).map(|_| choose(&mut random).game).collect();
        let count = |test: fn(&Game) -> bool| games.iter().filter(|game| test(game)).count();
        assert!(count(|game| Handicap::of(game.start()) == Some(Handicap::TwoPiece)) > 0);
        assert!(count(|game| game.position().piece_on(Square::S6h) == Some(Piece::BlackRook)) > 10);
        assert!(count(|game| game.start().king(Color::Black).is_some_and(|k| k.rank() <= 3)) > 0);
    }
}
