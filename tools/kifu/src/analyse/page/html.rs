//! The parts that all pages are made of.

use std::fmt;

use shogi_core::{Move, Position};
use shogi_formats::japanese;

use crate::{
    analyse::{analysis::Fault, staff::Method},
    language::{Language, t},
};

/// The name of a folder's first page.
pub(in crate::analyse) const INDEX: &str = "index.html";
/// What tells our pages from the user's.
pub(in crate::analyse) const GENERATOR: &str = r#"<meta name="generator" content="Narigoma">"#;

/// Text from anywhere, which stays text in an element or in a quoted attribute.
pub(super) struct Text<T>(pub(super) T);

impl<T: AsRef<str>> fmt::Display for Text<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_ref().chars().try_for_each(|character| match character {
            '&' | '<' | '>' | '"' | '\'' => write!(out, "&#{};", u32::from(character)),
            _ => write!(out, "{character}"),
        })
    }
}

/// A whole page. `body` is HTML, and `script` may use what `board.js` declares.
pub(super) fn page(title: &str, body: &str, script: &str, method: &Method) -> String {
    let allowance = method.allowance.to_string();
    format!(
        include_str!("page.html"),
        language = Language::current().code(),
        generator = GENERATOR,
        title = Text(title),
        style = include_str!("page.css"),
        body = body,
        footer = Text(t!("page-footer", engine = &method.engine, allowance = allowance)),
        board_script = include_str!("board.js"),
        script = script,
    )
}

/// An empty board with the hands of `black` and `white`, for `board.js` to fill.
pub(super) fn board(black: &str, white: &str) -> String {
    let no_script = Text(t!("page-no-script"));
    format!(
        include_str!("board.html"),
        black = Text(black),
        white = Text(white),
        no_script = no_script
    )
}

/// The attributes from which `position` is drawn, with `last` marked.
pub(super) fn diagram(position: &Position, last: Option<Move>) -> String {
    let last = last.map(|mv| mv.to_string()).unwrap_or_default();
    format!("data-sfen=\"{position}\" data-move=\"{last}\"")
}

/// `moves` from `start`, each of which can be shown on the board. `previous` led to `start`.
pub(super) fn line(
    title: &str,
    start: &Position,
    moves: &[Move],
    previous: Option<Move>,
) -> String {
    let mut position = start.clone();
    let button = |(&mv, text): (&Move, String)| {
        position.make(mv);
        format!("<button lang=\"ja\" {}>{text}</button>", diagram(&position, Some(mv)))
    };
    let named = moves.iter().zip(japanese::describe_line(start, moves, previous));
    format!("<p class=\"line\"><b>{}</b>{}</p>", Text(title), named.map(button).collect::<String>())
}

pub(super) fn class(fault: Fault) -> &'static str {
    match fault {
        Fault::Inaccuracy => "inaccuracy",
        Fault::Mistake => "mistake",
        Fault::Blunder => "blunder",
        Fault::MissedMate => "missed-mate",
    }
}

pub(super) fn badge(fault: Fault) -> String {
    let (class, name) = (class(fault), Text(fault.name()));
    format!("<mark class=\"{class}\" title=\"{name}\">{}</mark>", fault.symbol())
}

/// `parts` that are there, as one line of text.
pub(super) fn facts(parts: impl IntoIterator<Item = Option<String>>) -> Text<String> {
    Text(parts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
}
