//! Whole castles, which random moves would never build.

use shogi_core::{Color, Game, Move};

use super::safety::is_safe;
use crate::dice::Dice;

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

/// Each side plays the moves of a plan that it safely can, until one side's run out.
pub(super) fn follow(game: &mut Game, dice: &mut Dice) {
    let mut plans = Color::ALL.map(|color| plan_moves(dice.pick(&PLANS), color));
    for _ in 0..4 + dice.below(28) {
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

#[cfg(test)]
mod tests {
    use shogi_core::Position;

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
}
