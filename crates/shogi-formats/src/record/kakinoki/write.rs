//! Writing KIF and KI2, which differ only in how they set out a line of moves.

use std::fmt;

use shogi_core::{Color, Handicap};

use super::{
    diagram, ending,
    titles::{Titles, titles_for},
};
use crate::{
    Event, Node, Record, japanese,
    record::{
        reader::is_widely_known,
        steps::{self, TreeStep},
    },
};

/// Displays a record as KIF, without the line that names the encoding.
pub(crate) struct Kif<'a>(pub(crate) &'a Record);

/// Displays a record as KI2, without the line that names the encoding.
pub(crate) struct Ki2<'a>(pub(crate) &'a Record);

const KI2_MOVES_PER_ROW: usize = 6;

impl fmt::Display for Kif<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let titles = write_heading(out, self.0)?;
        writeln!(out, "手数----指手---------消費時間--")?;
        write_tree(out, self.0, |out, step| {
            let (position, previous) = (step.before.position(), step.before.played());
            let text = match step.node.event() {
                Event::Move(mv) => japanese::describe_with_origin(position, mv, previous),
                Event::End(end) => ending::word(end, position.side_to_move()).to_owned(),
                Event::Start => return Ok(()),
            };
            write!(out, "{:4} {text}", step.number)?;
            if let Some(time) = step.node.time() {
                let (spent, total) = (time.as_secs(), step.total_time().as_secs());
                write!(out, "{}({:2}:{:02}/", padding(&text, 13), spent / 60, spent % 60)?;
                write!(out, "{:02}:{:02}:{:02})", total / 3600, total / 60 % 60, total % 60)?;
            }
            writeln!(out, "{}", if step.alternative().is_some() { "+" } else { "" })?;
            write_comment(out, step.node)?;
            write_summary(out, step, titles)
        })
    }
}

impl fmt::Display for Ki2<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let titles = write_heading(out, self.0)?;
        writeln!(out)?;
        let mut in_row = 0;
        write_tree(out, self.0, |out, step| {
            let Some(mv) = step.node.played() else {
                write_summary(out, step, titles)?;
                return write_comment(out, step.node);
            };
            let mut text = japanese::describe(step.before.position(), mv, step.before.played());
            if text.chars().count() == 3 {
                text = text.replace('同', "同　");
            }
            in_row += 1;
            let next = step.next().and_then(|next| next.node.played());
            let has_comment = !step.node.comments().is_empty();
            if next.is_some() && !has_comment && in_row < KI2_MOVES_PER_ROW {
                return write!(out, "{text}{}", padding(&text, 12));
            }
            in_row = 0;
            writeln!(out, "{text}")?;
            write_comment(out, step.node)
        })
    }
}

/// Writes the headers, the start and the players, and returns what the players are called.
fn write_heading(out: &mut fmt::Formatter<'_>, record: &Record) -> Result<Titles, fmt::Error> {
    for (name, value) in record.headers() {
        writeln!(out, "{name}：{value}")?;
    }
    let handicap = Handicap::of(record.start()).filter(|&handicap| is_widely_known(handicap));
    match handicap {
        Some(handicap) => writeln!(out, "手合割：{}", handicap.japanese_name())?,
        None => diagram::write(out, record.start())?,
    }
    let titles = titles_for(handicap);
    for color in Color::ALL {
        writeln!(out, "{}：{}", titles[color], record.player(color).unwrap_or_default())?;
    }
    Ok(titles)
}

/// Writes the opening comment, and then every line of play.
fn write_tree(
    out: &mut fmt::Formatter<'_>,
    record: &Record,
    mut write_step: impl FnMut(&mut fmt::Formatter<'_>, &TreeStep<'_>) -> fmt::Result,
) -> fmt::Result {
    write_comment(out, &record[Record::START])?;
    steps::in_order(record, |_| false).try_for_each(|step| {
        if step.begins_variation() {
            writeln!(out, "\n変化：{}手", step.number)?;
        }
        write_step(out, &step)
    })
}

fn write_comment(out: &mut fmt::Formatter<'_>, node: &Node) -> fmt::Result {
    node.comments().iter().try_for_each(|line| writeln!(out, "*{line}"))
}

fn write_summary(out: &mut fmt::Formatter<'_>, step: &TreeStep<'_>, titles: Titles) -> fmt::Result {
    let Event::End(termination) = step.node.event() else { return Ok(()) };
    let summary = ending::summary(termination, step.node.position().side_to_move(), titles);
    writeln!(out, "まで{}手で{summary}", step.number - 1)
}

/// The spaces, at least one, that fill `columns` after `text`. Kanji take two columns.
fn padding(text: &str, columns: usize) -> String {
    let width: usize = text.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum();
    " ".repeat(columns.saturating_sub(width).max(1))
}
