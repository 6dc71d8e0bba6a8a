//! CSA's codes for pieces, players and endings. JKF has the same.

use shogi_core::{Color, PieceKind, Square};

use crate::Termination;

pub(crate) const PIECE_CODES: [&str; PieceKind::COUNT] =
    ["FU", "KY", "KE", "GI", "KA", "HI", "KI", "OU", "TO", "NY", "NK", "NG", "UM", "RY"];
pub(super) const SIGNS: [char; Color::COUNT] = ['+', '-'];

/// The standard has no pass. This word stands where an ending would.
pub(crate) const PASS: &str = "PASS";

pub(crate) fn piece_kind(code: &str) -> Option<PieceKind> {
    PieceKind::ALL.into_iter().find(|&kind| PIECE_CODES[kind] == code)
}

/// Splits `+` or `-` from the front of `text`.
pub(super) fn split_sign(text: &str) -> Option<(Color, &str)> {
    Color::ALL.into_iter().find_map(|color| Some((color, text.strip_prefix(SIGNS[color])?)))
}

/// Two digits, as a square or as `None` for `00`, the hand.
pub(super) fn place(digits: &str) -> Option<Option<Square>> {
    match digits.as_bytes() {
        b"00" => Some(None),
        &[file, rank] => Square::new(file.wrapping_sub(b'0'), rank.wrapping_sub(b'0')).map(Some),
        _ => None,
    }
}

/// Whether `text`, found between two commas of a name or a header, is a statement of its own.
pub(super) fn begins_statement(text: &str) -> bool {
    let is_turn_or_move = |rest: &str| rest.chars().next().is_none_or(|c| c.is_ascii_digit());
    split_sign(text).is_some_and(|(_, rest)| is_turn_or_move(rest))
        || ["N+", "N-", "PI", "P1", "P+", "P-", "%", "$"]
            .iter()
            .any(|start| text.starts_with(start))
}

/// What the word after `%` means.
pub(crate) fn termination(word: &str, side_to_move: Color) -> Option<Termination> {
    Some(match word {
        "TORYO" => Termination::Resignation,
        "TSUMI" => Termination::Checkmate,
        "TIME_UP" => Termination::TimeLoss,
        "KACHI" => Termination::Declaration,
        "ILLEGAL_MOVE" => Termination::Foul { loser: side_to_move },
        "+ILLEGAL_ACTION" => Termination::Foul { loser: Color::Black },
        "-ILLEGAL_ACTION" => Termination::Foul { loser: Color::White },
        "SENNICHITE" => Termination::Repetition,
        "JISHOGI" => Termination::Impasse,
        "MAX_MOVES" => Termination::MoveLimit,
        "HIKIWAKE" => Termination::Draw,
        "CHUDAN" | "MATTA" | "ERROR" => Termination::Interruption,
        "FUZUMI" => Termination::NoMate,
        _ => return None,
    })
}

/// CSA has no word for a try, a forfeit or a sealed move. They take one with the same winner.
pub(crate) fn ending_word(termination: Termination, side_to_move: Color) -> &'static str {
    match termination {
        Termination::Resignation | Termination::Try => "TORYO",
        Termination::Checkmate => "TSUMI",
        Termination::TimeLoss => "TIME_UP",
        Termination::Declaration => "KACHI",
        Termination::Foul { loser } if loser == side_to_move => "ILLEGAL_MOVE",
        Termination::Foul { loser }
        | Termination::PerpetualCheck { loser }
        | Termination::Forfeit { loser } => ["+ILLEGAL_ACTION", "-ILLEGAL_ACTION"][loser],
        Termination::Repetition => "SENNICHITE",
        Termination::Impasse => "JISHOGI",
        Termination::MoveLimit => "MAX_MOVES",
        Termination::Draw => "HIKIWAKE",
        Termination::Interruption | Termination::SealedMove => "CHUDAN",
        Termination::NoMate => "FUZUMI",
    }
}
