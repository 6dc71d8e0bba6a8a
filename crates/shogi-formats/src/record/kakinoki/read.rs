//! Reading KIF, KI2 and BOD. They share their heading, so one reader takes any mixture of them.

use std::iter::Peekable;

use super::{
    ending,
    heading::Heading,
    line::{self, LineKind, StartLine, classify},
    titles::split_at_title,
};
use crate::{
    Header, ReadError, Record,
    japanese::{Notation, kanji::take_number},
    record::reader::{
        Builder, Cause, Concern, Dialect, Expected, Preamble, Warnings, WrittenMove, lines,
    },
};

/// A handicap that has two meanings gets the one in which more moves are legal, or else the one
/// that the place of the game suggests.
pub(crate) fn read(text: &str, warnings: &mut Warnings) -> Result<Record, ReadError> {
    let lines_with = |word| {
        lines(text).filter(move |(_, text)| text.contains(word)).map(|line| classify(line.1))
    };
    let handicap = lines_with("手合").find_map(|line| match line {
        LineKind::Start(StartLine::Handicap(name)) => Some(name),
        _ => None,
    });
    if handicap.is_none_or(|name| Dialect::Usual.handicap(name) == Dialect::Lishogi.handicap(name))
    {
        return read_as(Dialect::Usual, text, warnings);
    }
    let is_from_lishogi = lines_with("lishogi.org").any(
        |line| matches!(line, LineKind::Header { name, .. } if name == Header::Site.kif_name()),
    );
    let [usual, lishogi] = [Dialect::Usual, Dialect::Lishogi].map(|dialect| {
        let mut warnings = warnings.clone();
        let record = read_as(dialect, text, &mut warnings);
        let moves = |record: &Record| record.ids().filter_map(|id| record[id].played()).count();
        let is_suggested = is_from_lishogi == (dialect == Dialect::Lishogi);
        ((record.as_ref().ok().map(moves), is_suggested), record, warnings)
    });
    let (_, record, found) = if lishogi.0 > usual.0 { lishogi } else { usual };
    *warnings = found;
    record
}

fn read_as(dialect: Dialect, text: &str, warnings: &mut Warnings) -> Result<Record, ReadError> {
    let mut lines = lines(text).peekable();
    let mut builder = read_heading(dialect, &mut lines, warnings)?;
    // Headers after the moves are this game's only if no other game follows.
    let mut late_headers = Vec::new();
    for (line, text) in lines {
        match classify(text) {
            LineKind::Decoration | LineKind::ColumnTitles => {}
            LineKind::Comment(comment) => builder.comment(comment),
            // A caption such as `第１図：` may stand before moves, which must not be lost.
            LineKind::Header { value, .. }
                if !builder.has_ended() && line::begins_with_move(value) =>
            {
                return Err(Cause::malformed(text, Expected::KifMove).at(line));
            }
            LineKind::Header { name, value } => late_headers.push((name, value)),
            LineKind::Start(_) | LineKind::NobodysHand | LineKind::Player(..) => {
                warnings.add(line, Concern::AnotherGame);
                return builder.finish(warnings);
            }
            LineKind::Numbered(number, entry) => read_numbered(&mut builder, line, number, entry)?,
            LineKind::Moves(moves) => read_moves(&mut builder, line, moves, warnings)?,
            LineKind::Summary(summary) => read_summary(&mut builder, line, summary, warnings),
            LineKind::Variation(Some(number)) => builder.branch(line, number, warnings)?,
            LineKind::Variation(None) => {
                return Err(Cause::malformed(text, Expected::KifVariation).at(line));
            }
            LineKind::Unknown(_) if builder.has_ended() => warnings.skip(line, text)?,
            LineKind::Unknown(word) => match ending::read_word(word, builder.position()) {
                Some(termination) if word.chars().count() <= 5 => builder.end(word, termination),
                _ if line::resembles_a_move(word) => {
                    return Err(Cause::malformed(word, Expected::KifMove).at(line));
                }
                _ => builder.end_unknown(line, word, Expected::KifMove)?,
            },
        }
    }
    late_headers.into_iter().for_each(|(name, value)| builder.record.add_header(name, value));
    builder.finish(warnings)
}

/// Reads up to the first move.
fn read_heading<'a>(
    dialect: Dialect,
    lines: &mut Peekable<impl Iterator<Item = (usize, &'a str)>>,
    warnings: &mut Warnings,
) -> Result<Builder, ReadError> {
    let (mut heading, mut preamble) = (Heading::default(), Preamble::default());
    let mut has_column_titles = false;
    let (number, mut first_move) = loop {
        let Some(&(line, text)) = lines.peek() else {
            if heading.is_empty() && !has_column_titles && preamble.players == [None; 2] {
                return Err(Cause::NotARecord.in_file());
            }
            break (None, "");
        };
        match classify(text) {
            LineKind::Decoration => {}
            LineKind::Comment(comment) => preamble.comments.push(comment),
            LineKind::Player(color, name) => preamble.players[color] = Some(name),
            LineKind::Header { name, value } => preamble.headers.push((name, value)),
            LineKind::Start(said) => heading.add(line, said).map_err(|cause| cause.at(line))?,
            LineKind::NobodysHand => {
                return Err(Cause::malformed(text, Expected::KifHandTitle).at(line));
            }
            LineKind::ColumnTitles => has_column_titles = true,
            // A title may begin with a year.
            LineKind::Numbered(number, entry)
                if has_column_titles || number == 1 || Notation::take(&mut { entry }).is_some() =>
            {
                break (Some(number), entry);
            }
            LineKind::Moves(_) | LineKind::Summary(_) | LineKind::Variation(_) => {
                break (None, text);
            }
            LineKind::Unknown(_) if has_column_titles => break (None, text),
            LineKind::Numbered(..) | LineKind::Unknown(_) => warnings.skip(line, text)?,
        }
        lines.next();
    };
    let start = heading.position(dialect, Notation::take(&mut first_move).as_ref())?;
    let first_number = heading.first_number(number);
    if let Some(&(line, _)) = lines.peek().filter(|_| heading.leaves_a_gap(first_number)) {
        warnings.add(line, Concern::LateStart(first_number));
    }
    preamble.part_names(split_at_title);
    let mut builder = preamble.begin(start, first_number);
    builder.before_start = heading.last_to;
    Ok(builder)
}

/// Reads what follows the number on a line of KIF.
fn read_numbered(
    builder: &mut Builder,
    line: usize,
    number: u64,
    text: &str,
) -> Result<(), ReadError> {
    let malformed = || Cause::malformed(text, Expected::KifMove).at(line);
    let mut trailer = text;
    if let Some(notation) = Notation::take(&mut trailer) {
        if !line::is_trailer(trailer) {
            return Err(malformed());
        }
        play(builder, line, &text[..text.len() - trailer.len()], Some(number), notation)?;
    } else {
        let (word, bracket) = text.split_once(['(', '（']).unwrap_or((text, ""));
        let has_origin = take_number(&mut { bracket }).is_some()
            && bracket.chars().nth(2).is_none_or(|c| ")）".contains(c));
        match ending::read_word(word, builder.position()) {
            _ if has_origin => return Err(malformed()),
            Some(termination) => {
                builder.check_number(line, Some(number))?;
                builder.end(word, termination);
            }
            None if line::resembles_a_move(word) => return Err(malformed()),
            None => {
                builder.check_number(line, Some(number)).map_err(|_| malformed())?;
                builder.end_unknown(line, word, Expected::KifMove)?;
            }
        }
    }
    if let Some(time) = line::time(trailer) {
        builder.time(time);
    }
    Ok(())
}

/// Reads a line of KI2.
fn read_moves(
    builder: &mut Builder,
    line: usize,
    mut text: &str,
    warnings: &mut Warnings,
) -> Result<(), ReadError> {
    while !text.is_empty() {
        if let Some(summary) = text.strip_prefix("まで") {
            read_summary(builder, line, summary, warnings);
            break;
        }
        let mut rest = text;
        let notation = Notation::take(&mut rest)
            .ok_or_else(|| Cause::malformed(text, Expected::KifMove).at(line))?;
        play(builder, line, &text[..text.len() - rest.len()], None, notation)?;
        text = rest.trim_start_matches(|c: char| c.is_whitespace() || "、，,。!?！？".contains(c));
    }
    Ok(())
}

fn play(
    builder: &mut Builder,
    line: usize,
    text: &str,
    number: Option<u64>,
    notation: Notation,
) -> Result<(), ReadError> {
    let meaning = notation.resolve(builder.position(), builder.previous());
    builder.play(WrittenMove { line, text, number, to: notation.to(), meaning })
}

/// Reads what follows `まで`. A summary that no termination expresses is kept as a comment.
fn read_summary(builder: &mut Builder, line: usize, summary: &str, warnings: &mut Warnings) {
    let mut words = summary.trim_start_matches(['、', ' ', '　']);
    let (claimed, found) = (take_number(&mut words).map_or(0, u64::from), builder.last_number());
    if claimed > found {
        warnings.add(line, Concern::MoveCount { claimed, found });
    }
    let word = builder.termination();
    let ending = match (word, ending::read(words, builder.position())) {
        (Some(word), Some(summary)) => Some(ending::combine(word, summary)),
        (word, summary) => word.or(summary),
    };
    let winner = ending.and_then(|ending| builder.winner(ending));
    let is_contradicted = ending::named_winner(words).is_some_and(|named| winner == Some(!named));
    if is_contradicted {
        warnings.add(line, Concern::OtherWinner);
    }
    if is_contradicted || ending.is_none() || builder.has_played_on() {
        builder.comment(&format!("まで{summary}"));
    }
    ending.into_iter().for_each(|ending| builder.conclude(ending));
}
