//! The two places where a line's end is written: a word in place of a move, in KIF only, and a
//! summary such as `まで64手で後手の勝ち`.

use shogi_core::Color;

use super::Titles;
use crate::Termination;

/// The word in place of a move. Programs refuse words that they do not know, so a termination that
/// KIF has none for takes the nearest, and the summary tells the rest.
pub(super) fn word(termination: Termination, side_to_move: Color) -> &'static str {
    let mover_won = termination.winner(side_to_move) == Some(side_to_move);
    match termination {
        Termination::Resignation | Termination::Try => "投了",
        Termination::Checkmate => "詰み",
        Termination::TimeLoss => "切れ負け",
        Termination::Declaration => "入玉勝ち",
        Termination::Foul { .. } | Termination::PerpetualCheck { .. } if mover_won => "反則勝ち",
        Termination::Foul { .. } | Termination::PerpetualCheck { .. } => "反則負け",
        Termination::Forfeit { .. } if mover_won => "不戦勝",
        Termination::Forfeit { .. } => "不戦敗",
        Termination::Repetition => "千日手",
        Termination::Impasse | Termination::MoveLimit | Termination::Draw => "持将棋",
        Termination::Interruption => "中断",
        Termination::SealedMove => "封じ手",
        Termination::NoMate => "不詰",
    }
}

/// What follows `まで64手で`.
pub(super) fn summary(termination: Termination, side_to_move: Color, titles: Titles) -> String {
    let (mover, other) = (titles[side_to_move], titles[!side_to_move]);
    let word = word(termination, side_to_move);
    match termination {
        Termination::Resignation => format!("{other}の勝ち"),
        Termination::TimeLoss => format!("時間切れにより{other}の勝ち"),
        Termination::Try => format!("トライにより{other}の勝ち"),
        Termination::Declaration
        | Termination::Foul { .. }
        | Termination::PerpetualCheck { .. }
        | Termination::Forfeit { .. } => format!("{mover}の{word}"),
        Termination::MoveLimit => format!("{word}（最大手数）"),
        Termination::Draw => format!("{word}（引き分け）"),
        _ => word.to_owned(),
    }
}
