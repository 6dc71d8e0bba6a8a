//! Reading an SFEN, a USI `position` command, or USI moves alone.

use shogi_core::{Game, IllegalMove, Move};

use crate::{
    ReadError, Record, Termination,
    builder::{Builder, Entry},
    error::{Cause, Concern},
    read::{Warnings, lines},
};

/// Whether a file with this line is in USI's notation.
pub(crate) fn is_telltale(line: &str) -> bool {
    begins_game(line)
        || line.split_whitespace().next().is_some_and(|word| word.parse::<Move>().is_ok())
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
    let is_bare = !start.starts_with("sfen") && !start.starts_with("startpos");
    Ok((format!("{}{start}", if is_bare { "sfen " } else { "" }).parse()?, moves))
}

fn read_word(builder: &mut Builder, line: usize, text: &str) -> Result<(), ReadError> {
    match text {
        "resign" => builder.end(Termination::Resignation),
        "win" => builder.end(Termination::Declaration),
        "timeout" => builder.end(Termination::TimeLoss),
        "rep_draw" => builder.end(Termination::Repetition),
        "draw" => builder.end(Termination::Draw),
        "break" => builder.end(Termination::Interruption),
        _ => {
            let not_a_move =
                |_| Cause::malformed(text, "a move such as 7g7f, 8h2b+ or P*5e").at(line);
            let mv: Move = text.parse().map_err(not_a_move)?;
            // With no piece to move, it is a slip of the pen and not a foul on the board.
            let meaning = match builder.position().check_move(mv) {
                Err(reason @ (IllegalMove::NoPiece | IllegalMove::OpponentsPiece)) => {
                    Err(reason.into())
                }
                _ => Ok(mv),
            };
            builder.play(Entry { line, text, number: None, to: Some(mv.to()), meaning })?;
        }
    }
    Ok(())
}
