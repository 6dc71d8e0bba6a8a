//! Writing CSA.

use std::fmt;

use shogi_core::{Color, HandKind, Move, Origin, Position, Square};

use super::{PIECE_CODES, SIGNS, begins_statement};
use crate::{Event, Header, Node, Record, Termination};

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
            writeln!(out, "${}:{}", inert(key(name, value)), inert(value))?;
        }
        write_position(out, record.start())?;
        let mut position = record.start();
        for node in record.line(Record::START).map(|id| &record[id]) {
            match node.event() {
                Event::Start => {}
                Event::Move(mv) => write_move(out, mv, node.position())?,
                Event::End(end) => writeln!(out, "%{}", word(end, position.side_to_move()))?,
            }
            write_remarks(out, node)?;
            position = node.position();
        }
        Ok(())
    }
}

/// Older programs refuse version 3, so it is claimed only by records that use it.
fn needs_version_3(record: &Record) -> bool {
    let mut times = record.line(Record::START).filter_map(|id| record[id].time());
    times.any(|time| time.subsec_millis() > 0)
        || record.termination() == Some(Termination::MoveLimit)
}

fn key<'a>(name: &'a str, value: &str) -> &'a str {
    let spelled_with =
        |allowed: &[u8]| value.bytes().all(|b| b.is_ascii_digit() || allowed.contains(&b));
    match Header::ALL.into_iter().find(|header| header.kif_name() == name) {
        // Each of CSA's two keys has a fixed form, which `各５時間` does not fit.
        Some(Header::TimeControl) if spelled_with(b"+.") => "TIME",
        Some(Header::TimeControl) if spelled_with(b"+:") => "TIME_LIMIT",
        Some(Header::TimeControl) | None => name,
        Some(header) => header.csa_name(),
    }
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

/// CSA has no word for a try, a forfeit or a sealed move. They take one with the same winner.
fn word(termination: Termination, side_to_move: Color) -> &'static str {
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
