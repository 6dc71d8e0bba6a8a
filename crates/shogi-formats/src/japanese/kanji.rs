//! The characters for numbers, players and pieces.

use shogi_core::{Color, PieceKind, Square};

const WIDE_DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];
const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
const SYMBOLS: [char; PieceKind::COUNT] =
    ['歩', '香', '桂', '銀', '角', '飛', '金', '玉', 'と', '杏', '圭', '全', '馬', '龍'];

/// The one character that stands for `kind` in a diagram.
pub fn piece_symbol(kind: PieceKind) -> char {
    SYMBOLS[kind]
}

/// The name of `kind` in a move.
pub(crate) fn piece_name(kind: PieceKind) -> String {
    match kind {
        PieceKind::PromotedLance | PieceKind::PromotedKnight | PieceKind::PromotedSilver => {
            format!("成{}", piece_symbol(kind.unpromoted()))
        }
        _ => piece_symbol(kind).to_string(),
    }
}

/// A rank or a count of pieces in kanji: 18 is `十八`. Zero is empty, and 99 the most.
pub fn numeral(number: u8) -> String {
    let digit = |digit: u8| NUMERALS.get(usize::from(digit).checked_sub(1)?).copied();
    let tens = number / 10;
    let parts = [digit(tens).filter(|_| tens > 1), (tens > 0).then_some('十'), digit(number % 10)];
    parts.into_iter().flatten().collect()
}

/// A square, such as `７六`.
pub(crate) fn square_name(square: Square) -> String {
    format!("{}{}", WIDE_DIGITS[usize::from(square.file() - 1)], numeral(square.rank()))
}

/// The triangle that stands before `color`'s moves.
pub(crate) fn mark(color: Color) -> char {
    ['▲', '△'][color]
}
