//! Races of entering kings, which self-play from the usual start seldom reaches.

use shogi_core::{Color, HandKind, Piece, Position, Setup, Square};

use crate::dice::Dice;

/// A late position in which one king or both have set out for the far camp.
pub(super) fn position(dice: &mut Dice) -> Position {
    loop {
        if let Ok(position) = Position::try_from(scatter(dice))
            && !position.in_check()
        {
            return position;
        }
    }
}

/// Deals out the set, half to each side, in hand or around the owner's king. The result may break
/// the rules.
fn scatter(dice: &mut Dice) -> Setup {
    let mut setup = Setup::empty();
    setup.move_number = 120;
    let runner = dice.pick(&Color::ALL);
    let kings = Color::ALL.map(|color| {
        let rank = 1 + dice.below(if color == runner { 5 } else { 9 });
        Square::new(1 + dice.below(9) as u8, rank as u8)
            .expect("both are in range")
            .relative_to(color)
    });
    for color in Color::ALL {
        for kind in HandKind::ALL {
            for _ in 0..kind.in_set() / 2 {
                let near = kings[color].offset(dice.below(9) as i8 - 4, dice.below(5) as i8 - 2);
                let free = near.filter(|&square| {
                    setup.board[square].is_none() && !kings.contains(&square) && dice.chance(0.9)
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
