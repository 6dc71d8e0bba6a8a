//! Writing CSA.

use std::{borrow::Cow, fmt};

use shogi_core::{Color, HandKind, Move, Origin, Position, Square};

use super::{
    date,
    words::{PASS, PIECE_CODES, SIGNS, begins_statement, ending_word},
};
use crate::{
    Event, Header, Node, Record, Termination, japanese::kanji::take_number,
    record::reader::parse_seconds,
};

/// Displays the main line of a record as CSA, without the line that names the encoding.
pub(crate) struct Csa<'a>(pub(crate) &'a Record);

impl fmt::Display for Csa<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let record = self.0;
        writeln!(out, "{}", if needs_version_3(record) { "V3.0" } else { "V2.2" })?;
        for color in Color::ALL {
            writeln!(out, "N{}{}", SIGNS[color], inert(record.player(color).unwrap_or_default()))?;
        }
        for (name, value) in record.headers() {
            let (key, value) = header(name, value);
            writeln!(out, "${}:{}", inert(key), inert(&value))?;
        }
        write_position(out, record.start())?;
        let mut position = record.start();
        for node in record.line(Record::START).map(|id| &record[id]) {
            match node.event() {
                Event::Start => {}
                Event::Move(Move::PASS) => writeln!(out, "%{PASS}")?,
                Event::Move(mv) => write_move(out, mv, node.position())?,
                Event::End(end) => writeln!(out, "%{}", ending_word(end, position.side_to_move()))?,
            }
            write_remarks(out, node)?;
            position = node.position();
        }
        Ok(())
    }
}

/// Older programs refuse version 3, so it is claimed only by records that use it.
fn needs_version_3(record: &Record) -> bool {
    let new_keys = ["TIME", "TIME+", "TIME-", "MAX_MOVES", "JISHOGI", "NOTE"];
    let mut times = record.line(Record::START).filter_map(|id| record[id].time());
    times.any(|time| time.subsec_millis() > 0)
        || record.termination() == Some(Termination::MoveLimit)
        || record.headers().any(|(name, value)| new_keys.contains(&header(name, value).0))
}

/// The key and the value of a header. Most keys take a fixed form, so a value that cannot be given
/// that form, such as `各５時間`, stays under its name in KIF.
fn header<'a>(name: &'a str, value: &'a str) -> (&'a str, Cow<'a, str>) {
    let as_written = (name, value.into());
    let is_named = |header: &Header| [header.kif_name(), header.csa_name()].contains(&name);
    let Some(header) = Header::ALL.into_iter().find(is_named) else { return as_written };
    // The shape of `900+0+2.5` is `++`.
    let has_shape = |shape| {
        value.replace(|c: char| c.is_ascii_digit() || c == '.', "") == shape
            && value.split([':', '+']).all(|number| parse_seconds(number).is_some())
    };
    let number_of = |unit: &str| {
        let mut rest = value;
        take_number(&mut rest).filter(|_| unit.starts_with(rest))
    };
    let standard: Option<Cow<'_, str>> = match header {
        Header::StartTime | Header::EndTime => date::standard(value).map(Into::into),
        Header::TimeControl if has_shape(":+") => return ("TIME_LIMIT", value.into()),
        Header::TimeControl | Header::BlackTimeControl | Header::WhiteTimeControl => {
            has_shape("++").then_some(value.into())
        }
        Header::MoveLimit => number_of("手").map(|moves| moves.to_string().into()),
        Header::ImpasseRule => number_of("点法")
            .filter(|points| [24, 27].contains(points))
            .map(|points| points.to_string().into()),
        Header::Event | Header::Site | Header::Opening | Header::Note => Some(value.into()),
    };
    standard.map_or((header.kif_name(), value.into()), |value| (header.csa_name(), value))
}

/// A comma joins statements in CSA, so one that is followed by what could begin a statement is
/// written full-width.
fn inert(text: &str) -> String {
    let mut parts = text.split(',');
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        result.push(if begins_statement(part) { '，' } else { ',' });
        result.push_str(part);
    }
    result
}

fn write_position(out: &mut fmt::Formatter<'_>, position: &Position) -> fmt::Result {
    for rank in 1..=9 {
        write!(out, "P{rank}")?;
        for square in (1..=9).rev().filter_map(|file| Square::new(file, rank)) {
            match position.piece_on(square) {
                Some(piece) => {
                    write!(out, "{}{}", SIGNS[piece.color()], PIECE_CODES[piece.kind()])?;
                }
                None => out.write_str(" * ")?,
            }
        }
        writeln!(out)?;
    }
    for color in Color::ALL.into_iter().filter(|&color| !position.hand(color).is_empty()) {
        write!(out, "P{}", SIGNS[color])?;
        for kind in HandKind::BY_VALUE {
            for _ in 0..position.hand(color).count(kind) {
                write!(out, "00{}", PIECE_CODES[kind.on_board()])?;
            }
        }
        writeln!(out)?;
    }
    writeln!(out, "{}", SIGNS[position.side_to_move()])
}

/// CSA names the piece as it stands `after` the move.
fn write_move(out: &mut fmt::Formatter<'_>, mv: Move, after: &Position) -> fmt::Result {
    let digits = |square: Square| 10 * square.file() + square.rank();
    let from = match mv.origin() {
        Origin::Board(from) => digits(from),
        Origin::Hand(_) => 0,
    };
    let piece = after.piece_on(mv.to()).expect("a piece has just moved there");
    let (sign, code) = (SIGNS[piece.color()], PIECE_CODES[piece.kind()]);
    writeln!(out, "{sign}{from:02}{}{code}", digits(mv.to()))
}

fn write_remarks(out: &mut fmt::Formatter<'_>, node: &Node) -> fmt::Result {
    match node.time().filter(|_| node.event() != Event::Start) {
        Some(time) if time.subsec_millis() > 0 => {
            writeln!(out, "T{}.{:03}", time.as_secs(), time.subsec_millis())?;
        }
        Some(time) => writeln!(out, "T{}", time.as_secs())?,
        None => {}
    }
    node.comments().iter().try_for_each(|line| writeln!(out, "'*{line}"))
}
