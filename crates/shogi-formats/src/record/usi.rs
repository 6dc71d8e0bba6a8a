//! Reading an SFEN, a USI `position` command, or USI moves alone.

use shogi_core::{Game, Move};

use super::reader::{Builder, Cause, Concern, Expected, Warnings, WrittenMove, lines};
use crate::{ReadError, Record, Termination};

const PASSES: [&str; 3] = ["pass", "0000", "null"];

/// Whether a file with this line is in USI's notation.
pub(crate) fn is_telltale(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_move = |word: &str| word.parse::<Move>().is_ok();
    match words.next() {
        Some("moves") => words.next().is_none_or(|word| is_move(word) || PASSES.contains(&word)),
        first => first.is_some_and(is_move) || begins_game(line),
    }
}

fn begins_game(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    let is_board = first.split('/').count() >= 7
        && first.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+/".contains(&byte));
    is_board || ["position", "sfen", "startpos"].contains(&first)
}

pub(crate) fn read(text: &str, warnings: &mut Warnings) -> Result<Record, ReadError> {
    let mut builder = None;
    for (line, text) in lines(text).filter(|(_, text)| !text.starts_with('#')) {
        let text = text.split_once('#').map_or(text, |(before, _remark)| before);
        let (builder, moves) = match &mut builder {
            None if !is_telltale(text) => {
                warnings.skip(line, text)?;
                continue;
            }
            None => {
                let (start, moves) = split_start(text).map_err(|cause| cause.at(line))?;
                (builder.insert(Builder::new(Record::from(&start), 1)), moves)
            }
            Some(_) if begins_game(text) => {
                warnings.add(line, Concern::AnotherGame);
                break;
            }
            Some(builder) => (builder, text),
        };
        for word in moves.split_whitespace().filter(|&word| word != "moves") {
            read_word(builder, line, word)?;
        }
    }
    builder.ok_or(Cause::NotARecord.in_file())?.finish(warnings)
}

/// The starting position, and the text of the moves.
fn split_start(text: &str) -> Result<(Game, &str), Cause> {
    if !begins_game(text) {
        return Ok((Game::default(), text));
    }
    let (start, moves) = text.split_once("moves").unwrap_or((text, ""));
    let start = start.trim_start_matches("position").trim_start();
    if start.is_empty() && text.contains("moves") {
        return Ok((Game::default(), moves));
    }
    let is_bare = !start.starts_with("sfen") && !start.starts_with("startpos");
    Ok((format!("{}{start}", if is_bare { "sfen " } else { "" }).parse()?, moves))
}

fn read_word(builder: &mut Builder, line: usize, text: &str) -> Result<(), ReadError> {
    let termination = match text {
        "resign" => Termination::Resignation,
        "win" => Termination::Declaration,
        "timeout" => Termination::TimeLoss,
        "rep_draw" => Termination::Repetition,
        "draw" => Termination::Draw,
        "break" => Termination::Interruption,
        _ if PASSES.contains(&text) => return builder.play(WrittenMove::pass(line, text)),
        _ if text.len() > 2 && text.chars().all(|c| c.is_alphabetic() || c == '_') => {
            return builder.end_unknown(line, text, Expected::UsiMove);
        }
        _ => {
            let mv =
                text.parse().map_err(|_| Cause::malformed(text, Expected::UsiMove).at(line))?;
            return builder.play(WrittenMove::by_squares(line, text, mv, builder.position()));
        }
    };
    builder.end(text, termination);
    Ok(())
}
