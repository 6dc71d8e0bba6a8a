//! Turns stored games and positions into samples: which to keep, and what to aim for.

use shogi_core::{Color, Move, Position};
use shogi_eval::native::win_rate;
use shogi_formats::training::{ScoredGame, ScoredPosition};

/// The share of a packed record's target that is the game's result; the rest is its score.
const PACKED_RESULT_SHARE: f32 = 0.15;

/// Gives `keep` each position of `game` that is worth learning, with its target.
pub(super) fn of_game(game: &ScoredGame, lambda: f32, mut keep: impl FnMut(&Position, f32)) {
    let mut position = game.start.clone();
    for (played, target) in game.moves.iter().zip(targets(game, lambda)) {
        if let Some(target) = target.filter(|_| is_quiet(&position, Some(played.mv))) {
            keep(&position, target);
        }
        position.make(played.mv);
    }
}

/// The target of a packed record, if it is worth learning.
pub(super) fn of_record(record: &ScoredPosition) -> Option<f32> {
    let result = result_for(record.position.side_to_move(), record.winner);
    is_quiet(&record.position, record.best)
        .then(|| blend(win_rate(record.score.into()), result, PACKED_RESULT_SHARE))
}

/// Whether the evaluation must judge such a position by itself. The search plays out checks and
/// captures, but a mate that starts with a quiet move or a drop is for the network to sense.
pub(crate) fn is_quiet(position: &Position, best: Option<Move>) -> bool {
    !position.in_check()
        && !position.has_extra_pieces()
        && best.is_none_or(|mv| position.piece_on(mv.to()).is_none())
}

/// The TD(lambda) target of each searched position, for its side to move: its own win rate, blended
/// with the next position's target, and so on up to the result. What follows a random move says
/// nothing about the position before it, so the chain starts afresh there.
fn targets(game: &ScoredGame, lambda: f32) -> Vec<Option<f32>> {
    let first = game.start.side_to_move();
    let next_to_move = if game.moves.len().is_multiple_of(2) { first } else { !first };
    let mut next = Some(result_for(next_to_move, game.winner));
    let mut targets = vec![None; game.moves.len()];
    for (target, played) in targets.iter_mut().zip(&game.moves).rev() {
        *target = played.score.map(|score| {
            let own = win_rate(score.into());
            next.map_or(own, |next| blend(own, 1.0 - next, lambda))
        });
        next = *target;
    }
    targets
}

fn result_for(color: Color, winner: Option<Color>) -> f32 {
    winner.map_or(0.5, |winner| if winner == color { 1.0 } else { 0.0 })
}

fn blend(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

#[cfg(test)]
mod tests {
    use shogi_formats::training::ScoredMove;

    use super::*;

    fn game(moves: &[(&str, Option<i16>)], winner: Option<Color>) -> ScoredGame {
        let moves = moves.iter().map(|&(mv, score)| ScoredMove { mv: mv.parse().unwrap(), score });
        ScoredGame { start: Position::start(), moves: moves.collect(), winner }
    }

    #[test]
    fn targets_run_back_from_the_result_and_restart_at_a_random_move() {
        let even = Some(0);
        let moves = [("7g7f", even), ("1c1d", None), ("2g2f", even), ("9c9d", even)];
        let found = targets(&game(&moves, Some(Color::Black)), 0.5);
        assert_eq!(found, [Some(0.5), None, Some(0.625), Some(0.25)]);
    }

    #[test]
    fn captures_and_checks_are_not_kept_and_mates_are() {
        let even = Some(0);
        let moves = [
            ("7g7f", even),
            ("3c3d", Some(-31_990)),
            ("8h3c+", even),
            ("5a6b", even),
            ("3c2b", even),
        ];
        let mut kept = Vec::new();
        of_game(&game(&moves, None), 0.0, |position, target| {
            kept.push((position.move_number(), target.round()));
        });
        assert_eq!(kept, [(1, 1.0), (2, 0.0), (3, 1.0)]);
    }
}
