//! Writing JKF, one element a line.

use std::{collections::BTreeMap, fmt, iter, time::Duration};

use serde::Serialize;
use shogi_core::{Color, Move, Origin, Square};

use super::{
    json::{Element, JkfColor, JkfMove, Point, RELATIVES, Span, Times},
    position,
};
use crate::{
    Event, Node, Record, japanese,
    record::{
        csa::{PASS, PIECE_CODES, ending_word},
        kakinoki::titles_for,
        steps::TreeStep,
    },
};

/// Displays a record as JKF.
pub(crate) struct Jkf<'a>(pub(crate) &'a Record);

/// What is still to be written. Variations nest, and a stack of these stands in for recursion.
enum Unwritten<'a> {
    /// A step, its variations, and the rest of its line.
    Line(TreeStep<'a>),
    Text(&'static str),
}

impl fmt::Display for Jkf<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let record = self.0;
        let (initial, handicap) = position::write(record.start());
        let players =
            Color::ALL.map(|color| Some((titles_for(handicap)[color], record.player(color)?)));
        let header = header_members(record.headers().chain(players.into_iter().flatten()));
        writeln!(out, "{{\"header\":{{{header}}},\n\"initial\":{},\n\"moves\":[", json(&initial))?;
        let comments = comments(&record[Record::START]);
        out.write_str(&json(&Element { comments, ..Element::default() }))?;

        let mut pending = vec![Unwritten::Text("\n]}\n")];
        continue_with(&mut pending, TreeStep::first(record));
        while let Some(next) = pending.pop() {
            match next {
                Unwritten::Text(text) => out.write_str(text)?,
                Unwritten::Line(step) => write_step(out, step, &mut pending)?,
            }
        }
        Ok(())
    }
}

fn continue_with<'a>(pending: &mut Vec<Unwritten<'a>>, step: Option<TreeStep<'a>>) {
    pending
        .extend(step.into_iter().flat_map(|step| [Unwritten::Line(step), Unwritten::Text(",\n")]));
}

fn write_step<'a>(
    out: &mut fmt::Formatter<'_>,
    step: TreeStep<'a>,
    pending: &mut Vec<Unwritten<'a>>,
) -> fmt::Result {
    continue_with(pending, step.next());
    let object = json(&element(&step));
    let first_fork = step.alternative().filter(|_| !step.begins_variation());
    let forks: Vec<_> = iter::successors(first_fork, TreeStep::alternative).collect();
    if forks.is_empty() {
        return out.write_str(&object);
    }
    // The object is opened again to take its forks.
    writeln!(out, "{},\"forks\":[[", &object[..object.len() - 1])?;
    for (index, &fork) in forks.iter().rev().enumerate() {
        pending.push(Unwritten::Text(if index == 0 { "\n]]}" } else { "\n],[\n" }));
        pending.push(Unwritten::Line(fork));
    }
    Ok(())
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// An object has each name once, so the values of a repeated header become lines of one.
fn header_members<'a>(headers: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let mut by_name = BTreeMap::<_, (usize, Vec<_>)>::new();
    for (place, (name, value)) in headers.enumerate() {
        by_name.entry(name).or_insert((place, Vec::new())).1.push(value);
    }
    let mut members = Vec::from_iter(by_name);
    members.sort_by_key(|(_, (place, _))| *place);
    let member = |(name, (_, values)): (_, (_, Vec<_>))| {
        format!("{}:{}", json(&name), json(&values.join("\n")))
    };
    members.into_iter().map(member).collect::<Vec<_>>().join(",")
}

fn comments(node: &Node) -> Option<Vec<String>> {
    Some(node.comments().to_vec()).filter(|lines| !lines.is_empty())
}

fn element(step: &TreeStep<'_>) -> Element<'static> {
    let (mv, special) = match step.node.event() {
        Event::Start => (None, None),
        Event::Move(Move::PASS) => (None, Some(PASS.into())),
        Event::Move(mv) => (Some(describe(step, mv)), None),
        Event::End(end) => (None, Some(ending_word(end, step.mover()).into())),
    };
    let time = step.node.time().map(|time| times(time, step.total_time()));
    Element { mv, special, time, comments: comments(step.node), forks: None }
}

/// Viewers print the move from these fields as they stand, so all that apply are given.
fn describe(step: &TreeStep<'_>, mv: Move) -> JkfMove {
    let position = step.before.position();
    let point = |square: Square| Point { x: square.file(), y: square.rank() };
    let text = japanese::describe(position, mv, step.before.played());
    let relative: String = RELATIVES
        .iter()
        .filter(|(_, word)| text.contains(*word))
        .map(|(letter, _)| letter)
        .collect();
    JkfMove {
        color: Some(JkfColor(step.mover())),
        from: match mv.origin() {
            Origin::Board(from) => Some(point(from)),
            Origin::Hand(_) => None,
        },
        to: Some(point(mv.to())),
        piece: PIECE_CODES[position.moved_piece(mv).kind()].into(),
        same: text.contains('同').then_some(true),
        promote: text.ends_with('成').then_some(mv.promotes()),
        capture: position.piece_on(mv.to()).map(|piece| PIECE_CODES[piece.kind()].into()),
        relative: Some(relative).filter(|letters| !letters.is_empty()),
    }
}

fn times(now: Duration, total: Duration) -> Times {
    let (now, total) = (now.as_secs(), total.as_secs());
    Times {
        now: Span { h: None, m: now / 60, s: now % 60 },
        total: Span { h: Some(total / 3600), m: total / 60 % 60, s: total % 60 },
    }
}
