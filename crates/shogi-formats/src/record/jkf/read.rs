//! Reading JKF.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, value::RawValue};
use shogi_core::Position;

use super::{
    json::{Element, File, JkfMove, Point, RELATIVES, Span},
    position,
};
use crate::{
    ReadError, Record,
    japanese::{
        Notation,
        kanji::{mark, piece_name},
        numeral,
    },
    record::{
        csa::{PASS, piece_kind, termination},
        kakinoki::{color_of_title, is_ordinary_header},
        reader::{
            Builder, Cause, Concern, Dialect, Expected, MAX_NESTING, Warnings, WrittenMove, lines,
        },
    },
};

/// Whether a file with this line is JKF.
pub(crate) fn is_telltale(line: &str) -> bool {
    line.strip_prefix('{').is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with('"'))
}

pub(crate) fn read(text: &str, warnings: &mut Warnings) -> Result<Record, ReadError> {
    let document = Document::new(text);
    let file: File<'_> = document.parse(find_object(&document, warnings)?)?;
    let mut builder = Builder::new(read_heading(&document, &file, warnings)?, 1);
    // What was converted from KI2 and not normalised gives no move its origin.
    let has_origins = text.contains("\"from\"");

    // The builder takes the latest branch first.
    let mut pending = vec![(None, 0, file.moves)];
    while let Some((branch, depth, elements)) = pending.pop() {
        if let Some((line, number)) = branch {
            if depth > MAX_NESTING {
                return Err(Cause::TooDeep { limit: MAX_NESTING }.at(line));
            }
            builder.branch(line, number, warnings)?;
        }
        for raw in elements {
            let (line, number) = (document.line(raw.get()), builder.last_number() + 1);
            let element: Element<'_> = document.parse(raw.get())?;
            read_element(&mut builder, line, &element, has_origins)?;
            let forks = element.forks.into_iter().flatten().rev();
            pending.extend(forks.map(|fork| (Some((line, number)), depth + 1, fork)));
        }
    }
    builder.finish(warnings)
}

/// The JSON of the first game. Like other formats, it may be pasted with text around it.
fn find_object<'a>(document: &Document<'a>, warnings: &mut Warnings) -> Result<&'a str, ReadError> {
    let mut start = document.text.len();
    for (line, text) in lines(document.text) {
        if is_telltale(text) {
            start = document.offset(text);
            break;
        }
        warnings.skip(line, text)?;
    }
    let object = document.parse::<&RawValue>(&document.text[start..])?.get();
    for (_, text) in lines(&document.text[start + object.len()..]) {
        if is_telltale(text) {
            warnings.add(document.line(text), Concern::AnotherGame);
            break;
        }
        warnings.skip(document.line(text), text)?;
    }
    Ok(object)
}

/// The whole text, which knows where its parts are.
struct Document<'a> {
    text: &'a str,
    /// The offset at which each line starts.
    line_starts: Vec<usize>,
}

impl<'a> Document<'a> {
    fn new(text: &'a str) -> Self {
        let later = text.match_indices('\n').map(|(at, _)| at + 1);
        Self { text, line_starts: std::iter::once(0).chain(later).collect() }
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    fn line(&self, part: &str) -> usize {
        self.line_starts.partition_point(|&start| start <= self.offset(part))
    }

    /// The value that `part` starts with.
    fn parse<T: Deserialize<'a>>(&self, part: &'a str) -> Result<T, ReadError> {
        T::deserialize(&mut serde_json::Deserializer::from_str(part)).map_err(|error| {
            // The parser counts from the start of the part.
            let (line, message) = (self.line(part), error.to_string());
            let indent = self.offset(part) - self.line_starts[line - 1];
            let column = error.column() + if error.line() > 1 { 0 } else { indent };
            let detail = message.rsplit_once(" at line ").map_or(&*message, |(detail, _)| detail);
            let detail = detail.chars().take(100).collect();
            Cause::Json { column, detail }.at(line + error.line().saturating_sub(1))
        })
    }
}

fn read_heading<'a>(
    document: &Document<'a>,
    file: &File<'a>,
    warnings: &mut Warnings,
) -> Result<Record, ReadError> {
    let text_of = |raw: &'a RawValue| {
        Ok(match document.parse(raw.get())? {
            Value::String(text) => text,
            Value::Null => String::new(),
            other => other.to_string(),
        })
    };
    let start = match (file.initial, file.header.get(HANDICAP)) {
        (Some(raw), _) => position::read(&document.parse(raw.get())?)
            .map_err(|cause| cause.at(document.line(raw.get())))?,
        (None, Some(raw)) => {
            let name = text_of(raw)?;
            let start =
                Dialect::Usual.handicap(name.trim()).and_then(|setup| setup.try_into().ok());
            start.ok_or_else(|| {
                Cause::UnknownHandicap(name.as_str().into()).at(document.line(raw.get()))
            })?
        }
        (None, None) => Position::start(),
    };
    let mut record = Record::new(start);
    let mut headers = Vec::from_iter(file.header.iter().filter(|(name, _)| *name != HANDICAP));
    headers.sort_by_key(|(_, raw)| document.offset(raw.get()));
    for (name, raw) in headers {
        let value = text_of(raw)?;
        match color_of_title(name) {
            _ if value.is_empty() => {}
            Some(color) => record.set_player(color, &value),
            None if is_ordinary_header(name) => record.add_header(name, &value),
            None => warnings.skip(document.line(raw.get()), &format!("{name}：{value}"))?,
        }
    }
    Ok(record)
}

/// A header that converters from KIF leave in. It counts only if there is no `initial`.
const HANDICAP: &str = "手合割";

fn read_element(
    builder: &mut Builder,
    line: usize,
    element: &Element<'_>,
    has_origins: bool,
) -> Result<(), ReadError> {
    if let Some(mv) = &element.mv {
        let text = in_japanese(mv, has_origins);
        let mut rest = text.as_str();
        let notation = Notation::take(&mut rest).filter(|_| rest.is_empty());
        let notation =
            notation.ok_or_else(|| Cause::malformed(&text, Expected::JkfMove).at(line))?;
        let meaning = notation.resolve(builder.position(), builder.previous());
        builder.play(WrittenMove {
            line,
            text: &text,
            number: None,
            to: notation.to(),
            meaning,
        })?;
    }
    if let Some(word) = &element.special {
        match termination(word, builder.position().side_to_move()) {
            Some(termination) => builder.end(word, termination),
            None if word == PASS => builder.play(WrittenMove::pass(line, word))?,
            None => builder.end_unknown(line, word, Expected::JkfMove)?,
        }
    }
    if let Some(Span { h, m, s }) = element.time.as_ref().map(|times| &times.now) {
        let minutes = h.unwrap_or(0).saturating_mul(60).saturating_add(*m);
        builder.time(Duration::from_secs(minutes.saturating_mul(60).saturating_add(*s)));
    }
    element.comments.iter().flatten().for_each(|comment| builder.comment(comment));
    Ok(())
}

/// The fields of a move are those of Japanese notation, which is also how messages should name it.
/// What a field should not hold is left in, to be refused.
fn in_japanese(mv: &JkfMove, has_origins: bool) -> String {
    let mut text = String::from_iter(mv.color.map(|color| mark(color.0)));
    match mv.to {
        Some(Point { x, y }) => text.push_str(&format!("{x}{}", numeral(y.min(99)))),
        None => text.extend((mv.same == Some(true)).then_some('同')),
    }
    text.push_str(&piece_kind(&mv.piece).map_or_else(|| format!("[{}]", mv.piece), piece_name));
    let word =
        |letter| RELATIVES.into_iter().find(|pair| pair.0 == letter).map_or('?', |pair| pair.1);
    match (mv.from, mv.relative.as_deref().unwrap_or_default()) {
        (Some(_), _) => {}
        (None, "") => text.extend(has_origins.then_some('打')),
        (None, letters) => text.extend(letters.chars().map(word)),
    }
    text.extend((mv.promote == Some(true)).then_some('成'));
    text.extend(mv.from.map(|Point { x, y }| format!("({x}{y})")));
    text
}
