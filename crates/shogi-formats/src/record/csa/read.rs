//! Reading CSA.

use std::iter::{self, Peekable};

use shogi_core::{Color, IllegalMove, Move, Piece, PieceKind, Position, Square};

use super::{
    position::PlacedPieces,
    words::{PASS, begins_statement, piece_kind, place, split_sign, termination},
};
use crate::{
    Header, ReadError, Record, Termination,
    japanese::NotationError,
    record::{
        kakinoki::is_ordinary_header,
        reader::{
            Builder, Cause, Concern, Expected, Preamble, Warnings, WrittenMove, lines,
            parse_seconds,
        },
    },
};

/// Whether a file with this line is CSA.
pub(crate) fn is_telltale(line: &str) -> bool {
    let first = line.split([',', '#']).next().unwrap_or(line).trim_end();
    is_version(first)
        || first == "PI"
        || first.strip_prefix("PI").is_some_and(|rest| rest.starts_with(char::is_numeric))
        || ["N+", "N-", "P+", "P-", "P1-", "P1+", "P1 *", "P1*"]
            .iter()
            .any(|start| first.starts_with(start))
        || CsaMove::parse(first).is_some()
}

fn is_version(text: &str) -> bool {
    text.strip_prefix('V').is_some_and(|number| parse_seconds(number).is_some())
}

pub(crate) fn read(text: &str, warnings: &mut Warnings) -> Result<Record, ReadError> {
    let all = lines(text).flat_map(|(line, text)| statements(text).map(move |text| (line, text)));
    let mut all = all.peekable();
    let mut builder = read_heading(&mut all, warnings)?;
    while let Some((line, text)) = all.next() {
        if let Some(comment) = text.strip_prefix('\'') {
            read_comment(&mut builder, line, comment, warnings);
        } else if let Some(notation) = CsaMove::parse(text) {
            let meaning = notation.resolve(builder.position());
            builder.play(WrittenMove {
                line,
                text,
                number: None,
                to: Some(notation.to),
                meaning,
            })?;
        } else if let Some(time) = text.strip_prefix('T').and_then(parse_seconds) {
            builder.time(time);
        } else if let Some(word) = text.strip_prefix('%') {
            match termination(word, builder.position().side_to_move()) {
                Some(termination) => builder.end(text, termination),
                None if word == PASS => builder.play(WrittenMove::pass(line, text))?,
                None if builder.has_ended() => warnings.skip(line, text)?,
                None => builder.end_unknown(line, text, Expected::CsaMove)?,
            }
        } else if let Some((name, value)) = header(text) {
            builder.record.add_header(name, value);
        } else if text == "/" || is_telltale(text) {
            if all.peek().is_some() {
                warnings.add(line, Concern::AnotherGame);
            }
            break;
        } else if builder.has_ended() || text.starts_with(['#', 'T']) {
            warnings.skip(line, text)?;
        } else {
            return Err(Cause::malformed(text, Expected::CsaMove).at(line));
        }
    }
    builder.finish(warnings)
}

/// Splits a line at its commas, except those inside a comment, a name or a header.
fn statements(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    let all = iter::from_fn(move || {
        let mut text = rest?.trim_start();
        // A `#` begins a remark, except in what people have named and in a server's `#RESIGN`.
        if !text.starts_with(['\'', 'N', '$', '#']) {
            let first = text.split(',').next()?;
            text = first.split_once('#').map_or(text, |(before, _remark)| before);
        }
        let mut commas = text.match_indices(',').map(|(at, _)| at);
        let end = match text.chars().next() {
            Some('\'') => None,
            Some('N' | '$') => {
                commas.find(|at| text[at + 1..].split(',').next().is_some_and(begins_statement))
            }
            _ => commas.next(),
        };
        rest = end.map(|end| &text[end + 1..]);
        Some(text[..end.unwrap_or(text.len())].trim_end())
    });
    all.filter(|statement| !statement.is_empty())
}

/// Reads up to the lone sign that says whose turn it is, or else up to the first move.
fn read_heading<'a>(
    statements: &mut Peekable<impl Iterator<Item = (usize, &'a str)>>,
    warnings: &mut Warnings,
) -> Result<Builder, ReadError> {
    let (mut placement, mut preamble) = (PlacedPieces::default(), Preamble::default());
    let mut last_placed = None;
    while let Some((line, text)) =
        statements.next_if(|(_, text)| !text.starts_with(['+', '-', '%']))
    {
        if let Some(comment) = text.strip_prefix('\'') {
            // Up here, plain comments only label the parts of the file, or give a server's rules.
            let limit = comment.strip_prefix("Max_Moves:").filter(|&limit| limit != "0");
            preamble.headers.extend(limit.map(|limit| (Header::MoveLimit.kif_name(), limit)));
            preamble.comments.extend(comment.strip_prefix('*'));
        } else if let Some((color, name)) = text.strip_prefix('N').and_then(split_sign) {
            preamble.players[color] = Some(name);
        } else if let Some(header) = header(text) {
            preamble.headers.push(header);
        } else if text.starts_with('P') && !text[1..].starts_with(char::is_lowercase) {
            placement.add(text).map_err(|cause| cause.at(line))?;
            last_placed = Some(line);
        } else if !is_version(text) {
            warnings.skip(line, text)?;
        }
    }
    let next = statements.peek().copied();
    let line = last_placed.or(next.map(|(line, _)| line)).ok_or(Cause::NoPosition.in_file())?;
    let side_to_move =
        next.and_then(|(_, text)| split_sign(text)).map_or(Color::Black, |sign| sign.0);
    statements.next_if(|(_, text)| ["+", "-"].contains(text));
    preamble.part_names(|names, color| {
        let (first, second) = names.split_once(["N+", "N-"][color])?;
        first.ends_with([' ', '\t', '　', '/']).then_some((first, second))
    });
    Ok(preamble.begin(placement.position(side_to_move).map_err(|cause| cause.at(line))?, 1))
}

/// A `$KEY:value` statement, under its name in KIF.
fn header(text: &str) -> Option<(&str, &str)> {
    let (key, value) = text.strip_prefix('$')?.split_once(':')?;
    let usual_key = if key == "TIME_LIMIT" { "TIME" } else { key };
    match Header::ALL.into_iter().find(|header| header.csa_name() == usual_key) {
        Some(header) => Some((header.kif_name(), value)),
        None => is_ordinary_header(key).then_some((key, value)),
    }
}

/// Servers end a file with a comment that draws the last position, and one that gives the result.
fn read_comment(builder: &mut Builder, line: usize, comment: &str, warnings: &mut Warnings) {
    let is_drawing = match comment.as_bytes() {
        [b'P', b'1'..=b'9', b' ' | b'+' | b'-', ..] | [b'P', b'+' | b'-', b'0', b'0', ..] => true,
        other => other == b"P+" || other == b"P-",
    };
    if let Some(summary) = comment.strip_prefix("summary:") {
        read_summary(builder, line, summary, warnings);
    }
    if !is_drawing {
        builder.comment(comment.strip_prefix('*').unwrap_or(comment));
    }
}

/// Reads a summary such as `time up:alice lose:bob win`.
fn read_summary(builder: &mut Builder, line: usize, summary: &str, warnings: &mut Warnings) {
    let has_lost = |color| {
        summary.split(':').any(|part| {
            part.strip_suffix(" lose")
                .is_some_and(|name| Some(name) == builder.record.player(color))
        })
    };
    // Players of one name cannot be told apart.
    let loser = Color::ALL.into_iter().find(|&color| has_lost(color) && !has_lost(!color));
    let written = builder.termination().filter(|_| !summary.starts_with("illegal kachi"));
    match written.or(server_verdict(summary, loser)) {
        Some(ending) if loser.is_none() || builder.winner(ending) != loser => {
            builder.conclude(ending);
        }
        Some(_) => warnings.add(line, Concern::OtherWinner),
        None => {}
    }
}

fn server_verdict(summary: &str, loser: Option<Color>) -> Option<Termination> {
    Some(match summary.split(':').next()? {
        "toryo" => Termination::Resignation,
        "kachi" => Termination::Declaration,
        "time up" => Termination::TimeLoss,
        "sennichite" => Termination::Repetition,
        "max_moves" => Termination::MoveLimit,
        "abnormal" => Termination::Forfeit { loser: loser? },
        _ => Termination::Foul { loser: loser? },
    })
}

/// A move such as `+7776FU`, which names the piece as it is after the move.
struct CsaMove {
    color: Color,
    from: Option<Square>,
    to: Square,
    kind: PieceKind,
}

impl CsaMove {
    fn parse(text: &str) -> Option<Self> {
        let (color, rest) = split_sign(text)?;
        let (from, to) = (place(rest.get(..2)?)?, place(rest.get(2..4)?)??);
        Some(Self { color, from, to, kind: piece_kind(rest.get(4..)?)? })
    }

    /// The move that is meant, which may be illegal.
    fn resolve(&self, position: &Position) -> Result<Move, NotationError> {
        let Self { color, from, to, kind } = *self;
        if color != position.side_to_move() {
            return Err(NotationError::OutOfTurn(!color));
        }
        let Some(from) = from else {
            let held = kind.in_hand().filter(|_| !kind.is_promoted());
            return Ok(Move::drop(held.ok_or(IllegalMove::NotInHand)?, to));
        };
        let piece = Piece::new(color, kind);
        match position.piece_on(from) {
            _ if from == to => Err(NotationError::NoneReaches { piece, to }),
            Some(there) if there == piece => Ok(Move::new(from, to, false)),
            Some(there) if there.promoted() == Some(piece) => Ok(Move::new(from, to, true)),
            _ => Err(NotationError::NotThere { piece, from }),
        }
    }
}
