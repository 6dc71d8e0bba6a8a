//! What the player types.

use std::io::{self, BufRead, Read};

use shogi_core::{Game, IllegalMove, Move, Origin};
use shogi_formats::japanese::{self, NotationError};

/// Anything longer is no move, and is cut off.
const MAX_LINE_BYTES: u64 = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Request {
    /// A legal move.
    Play(Move),
    /// A legal move that could also promote, where the player did not say.
    PlayOrPromote {
        plain: Move,
        promoting: Move,
    },
    Undo,
    Hint,
    Moves,
    Board,
    Declare,
    Resign,
    Review,
    Quit,
    Help,
}

/// The next line, or nothing at the end of the input.
pub(super) fn read_line() -> io::Result<Option<String>> {
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    let length = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    if length as u64 == MAX_LINE_BYTES && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n')?;
    }
    Ok((length > 0).then(|| shogi_formats::text::decode(&bytes).trim().to_owned()))
}

pub(super) fn interpret(text: &str, game: &Game) -> Result<Request, NotationError> {
    let text = &half_width(text);
    Ok(match text.to_lowercase().as_str() {
        "undo" | "u" | "back" | "takeback" | "待った" => Request::Undo,
        "hint" | "ヒント" => Request::Hint,
        "moves" | "合法手" => Request::Moves,
        "board" | "" | "盤面" => Request::Board,
        "declare" | "宣言" => Request::Declare,
        "resign" | "投了" => Request::Resign,
        "review" | "r" | "解析" | "感想戦" => Request::Review,
        "quit" | "q" | "exit" | "中断" | "終了" => Request::Quit,
        "help" | "h" | "?" | "ヘルプ" => Request::Help,
        _ => return interpret_move(text, game),
    })
}

/// With a Japanese input method on, letters and digits come in full width.
fn half_width(text: &str) -> String {
    let narrow = |character| match character {
        '！'..='～' => char::from((u32::from(character) - u32::from('！')) as u8 + b'!'),
        _ => character,
    };
    text.chars().map(narrow).collect()
}

fn interpret_move(text: &str, game: &Game) -> Result<Request, NotationError> {
    let position = game.position();
    let declines = ["=", "不成", "生"].iter().any(|ending| text.ends_with(ending));
    let plain = match coordinates(text.trim_end_matches('=')) {
        Some(mv) => mv,
        None => japanese::parse(position, text, game.moves().last().copied())?,
    };
    let promoting = match plain.origin() {
        Origin::Board(from) if !declines && !plain.promotes() => {
            Some(Move::new(from, plain.to(), true))
        }
        _ => None,
    };
    match (position.check_move(plain), promoting.filter(|&mv| position.is_legal(mv))) {
        (Ok(()), Some(promoting)) => Ok(Request::PlayOrPromote { plain, promoting }),
        (Ok(()), None) => Ok(Request::Play(plain)),
        (Err(IllegalMove::DeadPiece), Some(forced)) => Ok(Request::Play(forced)),
        (Err(reason), _) => Err(reason.into()),
    }
}

/// A move as in USI, but in any case, with any spaces, and with digits for ranks if wished.
fn coordinates(text: &str) -> Option<Move> {
    let normalise = |(index, character): (usize, char)| match (index, character) {
        (0, _) => character.to_ascii_uppercase(),
        (1 | 3, '1'..='9') => char::from(character as u8 - b'1' + b'a'),
        _ => character.to_ascii_lowercase(),
    };
    let significant = text.chars().filter(|&character| !matches!(character, ' ' | '-'));
    significant.enumerate().map(normalise).collect::<String>().parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usi(text: &str) -> Move {
        text.parse().unwrap()
    }

    #[test]
    fn a_move_may_be_typed_in_many_ways() {
        for text in ["7g7f", "7G7F", "7776", "77-76", "77 76", "７六歩", "76歩", "７７７６"]
        {
            assert_eq!(interpret(text, &Game::default()), Ok(Request::Play(usi("7g7f"))), "{text}");
        }
    }

    #[test]
    fn promotion_is_open_unless_it_is_stated_or_forced() {
        let game = "sfen 4k4/P8/9/8P/9/9/9/9/4K4 b G 1".parse().unwrap();
        let open = Request::PlayOrPromote { plain: usi("1d1c"), promoting: usi("1d1c+") };
        assert_eq!(interpret("1413", &game), Ok(open));
        for (text, mv) in [
            ("1413=", "1d1c"),
            ("13歩不成", "1d1c"),
            ("1413+", "1d1c+"),
            ("9291", "9b9a+"),
            ("g*55", "G*5e"),
        ] {
            assert_eq!(interpret(text, &game), Ok(Request::Play(usi(mv))), "{text}");
        }
    }
}
