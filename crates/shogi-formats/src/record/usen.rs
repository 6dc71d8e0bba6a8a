//! USEN, a record for web addresses: `START~PLY.MOVES.END`, with one more `~` part a variation.

use std::fmt;

use shogi_core::{GameError, HandKind, Move, Origin, Position, Square};

use super::{
    reader::{Builder, Cause, Concern, Expected, Warnings, WrittenMove, lines},
    steps::{self, TreeStep},
};
use crate::{Event, ReadError, Record, Termination};

/// A move is three digits in this base.
const BASE: u32 = 36;

/// The origin of a drop is this, plus its kind's place in [`DROPS`].
const FIRST_DROP: u32 = 90;
const DROPS: [HandKind; HandKind::COUNT] = {
    use HandKind::*;
    [Gold, Pawn, Lance, Knight, Silver, Bishop, Rook]
};

/// Whether a file with this line is USEN.
pub(crate) fn is_telltale(line: &str) -> bool {
    line.contains(['~', '%']) && find(line).is_some()
}

/// The USEN that `line` is, or that it has as a parameter if it is a web address.
fn find(line: &str) -> Option<String> {
    let is_usen = |text: &String| {
        let ply = text.split_once('~').and_then(|(_, parts)| parts.split_once('.'));
        ply.is_some_and(|(ply, _)| ply.parse::<u32>().is_ok())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.~-".contains(&byte))
    };
    let is_address = line.starts_with("http");
    let parameters = line.split(|c| is_address && "?&=#".contains(c));
    parameters.map(|text| text.replace("%7E", "~").replace("%7e", "~")).find(is_usen)
}

pub(crate) fn read(text: &str, warnings: &mut Warnings) -> Result<Record, ReadError> {
    let mut record = None;
    for (line, text) in lines(text).filter(|(_, text)| !text.starts_with('#')) {
        match find(text) {
            None => warnings.skip(line, text)?,
            Some(usen) if record.is_none() => record = Some(read_game(line, &usen, warnings)?),
            Some(_) => {
                warnings.add(line, Concern::AnotherGame);
                break;
            }
        }
    }
    record.ok_or(Cause::NotARecord.in_file())
}

fn read_game(line: usize, usen: &str, warnings: &mut Warnings) -> Result<Record, ReadError> {
    let mut parts = usen.split('~');
    let start = match parts.next().unwrap_or_default() {
        "" => Position::start(),
        start => {
            let sfen = start.replace('_', "/").replace('.', " ").replace('z', "+");
            sfen.parse().map_err(|error| Cause::from(GameError::Sfen(error)).at(line))?
        }
    };
    let mut builder = Builder::new(Record::new(start), 1);
    for (index, part) in parts.enumerate() {
        let malformed = || Cause::malformed(part, Expected::UsenLine).at(line);
        let (ply, rest) = part.split_once('.').ok_or_else(malformed)?;
        let ply: u32 = ply.parse().map_err(|_| malformed())?;
        // A full stop at the very end is easily lost in copying.
        let (moves, end) = rest.split_once('.').unwrap_or((rest, ""));
        if index > 0 || ply > 0 {
            builder.branch(line, u64::from(ply) + 1, warnings)?;
        }
        for at in (0..moves.len()).step_by(3) {
            let code = &moves[at..moves.len().min(at + 3)];
            let mv =
                decode(code).ok_or_else(|| Cause::malformed(code, Expected::UsenMove).at(line))?;
            builder.play(WrittenMove::by_squares(line, &mv.to_string(), mv, builder.position()))?;
        }
        match end {
            "" => {}
            "r" => builder.end(end, Termination::Resignation),
            "t" => builder.end(end, Termination::TimeLoss),
            "j" => builder.end(end, Termination::Impasse),
            "p" => builder.end(end, Termination::Interruption),
            _ if end.len() == 1 => builder.end_unknown(line, end, Expected::UsenLine)?,
            _ => return Err(malformed()),
        }
    }
    builder.finish(warnings)
}

fn decode(code: &str) -> Option<Move> {
    let number = u32::from_str_radix(code, BASE).ok().filter(|_| code.len() == 3)?;
    let square = |index: u32| Square::new((index % 9 + 1) as u8, (index / 9 + 1) as u8);
    let (from, to, promotes) = (number / 2 / 81, square(number / 2 % 81)?, number % 2 == 1);
    match from.checked_sub(FIRST_DROP) {
        Some(kind) => {
            DROPS.get(kind as usize).filter(|_| !promotes).map(|&kind| Move::drop(kind, to))
        }
        None => square(from).filter(|&from| from != to).map(|from| Move::new(from, to, promotes)),
    }
}

fn encode(mv: Move) -> String {
    let index = |square: Square| u32::from(9 * (square.rank() - 1) + square.file() - 1);
    let from = match mv.origin() {
        Origin::Board(from) => index(from),
        Origin::Hand(kind) => FIRST_DROP + DROPS.iter().take_while(|&&k| k != kind).count() as u32,
    };
    let number = (from * 81 + index(mv.to())) * 2 + u32::from(mv.promotes());
    let digits = [number / BASE / BASE, number / BASE % BASE, number % BASE];
    digits.into_iter().filter_map(|digit| char::from_digit(digit, BASE)).collect()
}

/// Displays a record as USEN.
pub(crate) struct Usen<'a>(pub(crate) &'a Record);

impl fmt::Display for Usen<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let start = self.0.start();
        if !start.repeats(&Position::start()) {
            let sfen = start.to_string();
            let without_number = sfen.rsplit_once(' ').map_or(&*sfen, |(fields, _)| fields);
            out.write_str(&without_number.replace('/', "_").replace(' ', ".").replace('+', "z"))?;
        }
        out.write_str("~0.")?;
        let mut end = "";
        for step in steps::in_order(self.0, |step| step.node.played() == Some(Move::PASS)) {
            if step.begins_variation() {
                write!(out, ".{}~{}.", std::mem::take(&mut end), step.number - 1)?;
            }
            match step.node.played() {
                Some(mv) if !mv.is_pass() => out.write_str(&encode(mv))?,
                _ => end = ending_letter(&step),
            }
        }
        write!(out, ".{end}")
    }
}

/// No letter says that the side to move has won, so such a line is written as unfinished.
fn ending_letter(step: &TreeStep<'_>) -> &'static str {
    use Termination::*;
    match step.node.event() {
        Event::End(TimeLoss) => "t",
        Event::End(Repetition | Impasse | MoveLimit | Draw) => "j",
        Event::End(end) if end.winner(step.mover()) == Some(!step.mover()) => "r",
        _ => "p",
    }
}
