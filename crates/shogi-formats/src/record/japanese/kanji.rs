//! The characters for numbers, players and pieces.

use shogi_core::{Color, PieceKind, Square};

const WIDE_DIGITS: [char; 9] = ['１', '２', '３', '４', '５', '６', '７', '８', '９'];
const NUMERALS: [char; 9] = ['一', '二', '三', '四', '五', '六', '七', '八', '九'];
const SYMBOLS: [char; PieceKind::COUNT] =
    ['歩', '香', '桂', '銀', '角', '飛', '金', '玉', 'と', '杏', '圭', '全', '馬', '龍'];

/// What stands for a pass.
pub(super) const PASS: &str = "パス";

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

/// The player that a triangle or a piece-shaped mark stands for.
pub(crate) fn color_of_mark(mark: char) -> Option<Color> {
    match mark {
        '▲' | '▼' | '☗' | '⛊' => Some(Color::Black),
        '△' | '▽' | '☖' | '⛉' => Some(Color::White),
        _ => None,
    }
}

/// The value of an ASCII or full-width digit.
pub(crate) fn arabic_digit(character: char) -> Option<u8> {
    match character {
        '0'..='9' => Some(character as u8 - b'0'),
        '０'..='９' => Some((character as u32 - '０' as u32) as u8),
        _ => None,
    }
}

/// The value of a digit in any script.
pub(crate) fn digit(character: char) -> Option<u8> {
    arabic_digit(character).or_else(|| (1..).zip(NUMERALS).find(|n| n.1 == character).map(|n| n.0))
}

/// Takes a number in ASCII or full-width digits from the front of `text`.
pub(crate) fn take_number(text: &mut &str) -> Option<u32> {
    // In `1７六歩` the number ends where the script changes.
    let is_ascii = text.starts_with(|c: char| c.is_ascii());
    let rest = text.trim_start_matches(|c| arabic_digit(c).is_some() && c.is_ascii() == is_ascii);
    let mut digits = text[..text.len() - rest.len()].chars().filter_map(arabic_digit);
    let first = u32::from(digits.next()?);
    let number =
        digits.try_fold(first, |sum, next| sum.checked_mul(10)?.checked_add(next.into()))?;
    *text = rest;
    Some(number)
}

/// Takes a count up to 99 in kanji, or any in digits, from the front of `text`.
pub(crate) fn take_count(text: &mut &str) -> Option<u32> {
    take_number(text).or_else(|| {
        let first = take_char(text, digit);
        let count = match take_char(text, |character| (character == '十').then_some(10)) {
            Some(ten) => first.unwrap_or(1) * ten + take_char(text, digit).unwrap_or(0),
            None => first?,
        };
        Some(count.into())
    })
}

/// Takes any name of a piece from the front of `text`.
pub(crate) fn take_piece(text: &mut &str) -> Option<PieceKind> {
    let symbol = |character: char| match character {
        '王' => Some(PieceKind::King),
        '竜' => Some(PieceKind::Dragon),
        '个' => Some(PieceKind::PromotedPawn),
        _ => PieceKind::ALL.into_iter().find(|&kind| piece_symbol(kind) == character),
    };
    let Some(mut rest) = text.strip_prefix('成') else { return take_char(text, symbol) };
    let kind = take_char(&mut rest, symbol)?.promoted()?;
    *text = rest;
    Some(kind)
}

/// Takes the first character of `text` if `meaning` has one for it.
pub(crate) fn take_char<T>(text: &mut &str, meaning: impl Fn(char) -> Option<T>) -> Option<T> {
    let mut characters = text.chars();
    let value = meaning(characters.next()?)?;
    *text = characters.as_str();
    Some(value)
}
