//! The two places where a line's end is written: a word in place of a move, in KIF only, and a
//! summary such as `まで64手で後手の勝ち`.

use shogi_core::{Color, Position};

use super::titles::{Titles, color_of_title};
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

/// What a word in place of a move means. It is about the side to move, and no [`Termination`] says
/// that this side has won on time, or for no stated reason.
pub(super) fn read_word(word: &str, position: &Position) -> Option<Termination> {
    read(word, position).filter(|_| !["勝ち", "切れ勝ち", "時間切れ勝ち"].contains(&word.trim()))
}

/// What a word or a summary means in `position`, if a [`Termination`] can say it.
pub(super) fn read(text: &str, position: &Position) -> Option<Termination> {
    let text = &text.replace("無勝負", "引分").replace("勝負なし", "引分");
    // A contest is no win, and a threat of mate no mate.
    let text = &text.replace("勝負", "").replace("詰めろ", "");
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    let side_to_move = position.side_to_move();
    // `先手の反則勝ち` is about Black, and a bare `反則勝ち` about the side to move.
    let named = last_named(text);
    let subject = named.unwrap_or(side_to_move);
    let loser = if has(&["勝"]) { !subject } else { subject };

    let termination = if has(&["連続王手", "王手千日手"]) {
        let checker = if position.in_check() { !side_to_move } else { side_to_move };
        Termination::PerpetualCheck { loser: checker }
    } else if has(&["反則", "Illegal", "王手放置", "歩詰", "二手指"]) || text.trim() == "二歩"
    {
        Termination::Foul { loser }
    } else if has(&["不戦", "接続切れ", "切断"]) {
        Termination::Forfeit { loser }
    } else {
        WORDS.into_iter().find(|(words, _)| has(words))?.1
    };
    let agrees = named.is_none() || termination.winner(side_to_move) != Some(loser);
    agrees.then_some(termination)
}

/// Who a summary says has won, if it says so of a player by title.
pub(super) fn named_winner(text: &str) -> Option<Color> {
    last_named(text).filter(|_| text.contains('勝'))
}

fn last_named(text: &str) -> Option<Color> {
    let title_ends =
        text.rmatch_indices('手').filter_map(|(at, _)| text.get(at.checked_sub(3)?..at + 3));
    title_ends.filter_map(color_of_title).next()
}

/// The terminations that name no player. The first that fits is meant.
const WORDS: [(&[&str], Termination); 13] = [
    (&["切れ負け", "時間切れ", "Time-up"], Termination::TimeLoss),
    (&["トライ"], Termination::Try),
    (&["入玉", "宣言"], Termination::Declaration),
    (&["千日手"], Termination::Repetition),
    (&["最大手数", "手数制限"], Termination::MoveLimit),
    (&["持将棋（引き分け）"], Termination::Draw),
    (&["持将棋"], Termination::Impasse),
    (&["引き分け", "引分"], Termination::Draw),
    (&["中断", "待った"], Termination::Interruption),
    (&["封じ手"], Termination::SealedMove),
    (&["不詰"], Termination::NoMate),
    (&["詰"], Termination::Checkmate),
    (&["投了", "勝"], Termination::Resignation),
];

/// What is meant when both a `word` and a `summary` are there: the word, unless it only stands in
/// for something that KIF has no word for.
pub(super) fn combine(word: Termination, summary: Termination) -> Termination {
    match (word, summary) {
        (Termination::Impasse, Termination::MoveLimit | Termination::Draw)
        | (Termination::Resignation, Termination::Try) => summary,
        _ => word,
    }
}
