//! The review as one HTML page that needs no other file.
//!
//! All of the content is written here. The script only shows one ply at a time, and draws the
//! board from the `data-sfen` of whatever was chosen.

mod graph;

use std::fmt;

use shogi_core::{Color, Move, Position};
use shogi_formats::{Header, Record};

use self::graph::Graph;
use super::review::{Finding, Review};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
/// How many of each side's mistakes are listed. The graph and the moves show them all.
const LISTED: usize = 4;

pub(super) struct Page<'a> {
    pub(super) review: &'a Review<'a>,
    /// How long each position was searched, in words.
    pub(super) effort: &'a str,
}

/// Text from a record, which stays text in an element or in a quoted attribute.
struct Text<'a>(&'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' | '<' | '>' | '"' | '\'' => write!(out, "&#{};", u32::from(character)),
            _ => write!(out, "{character}"),
        })
    }
}

impl fmt::Display for Page<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let review = self.review;
        let [black, white] = Color::ALL.map(|color| Text(&review.player(color)).to_string());
        write!(
            out,
            include_str!("page.html"),
            black = black,
            white = white,
            facts = Text(&self.facts()),
            graph = Graph(review),
            highlights = Color::ALL.map(|color| self.highlights(color)).concat(),
            moves = (0..review.opinions.len()).map(|ply| self.move_button(ply)).collect::<String>(),
            notes = self.notes(),
            version = env!("CARGO_PKG_VERSION"),
            effort = self.effort,
            style = STYLE,
            script = SCRIPT,
        )
    }
}

impl Page<'_> {
    fn facts(&self) -> String {
        let headers = [Header::Event, Header::StartTime, Header::Site, Header::Opening];
        let values = headers.into_iter().filter_map(|header| self.review.record.header(header));
        values.fold(self.review.result(), |facts, value| format!("{facts} · {value}"))
    }

    fn highlights(&self, color: Color) -> String {
        let review = self.review;
        let row = |finding: &Finding| {
            format!(
                "<button data-go=\"{}\">{}<span lang=\"ja\">{}. {}</span><small>{}</small></button>\n",
                (finding.ply + 1).min(review.game.moves().len()),
                badge(finding),
                finding.ply + 1,
                review.choice(finding.ply),
                finding.swing(),
            )
        };
        let rows: String = review.highlights(color, LISTED).into_iter().map(row).collect();
        let (name, tally) = (review.player(color), review.tally(color));
        format!(
            "<section class=\"card\"><h2>{}</h2><p>{tally}</p>\n{rows}</section>\n",
            Text(&name)
        )
    }

    /// The entry in the list of moves for the move that led to `ply`.
    fn move_button(&self, ply: usize) -> String {
        let review = self.review;
        let label = match ply.checked_sub(1) {
            Some(before) => {
                let badge = review.finding(before).map(badge).unwrap_or_default();
                format!("<i>{ply}</i>{}{badge}", review.choice(before))
            }
            None => "<i></i>Start".to_owned(),
        };
        let diagram = diagram(&review.game.positions()[ply], review.previous(ply));
        format!(
            "<button data-go=\"{ply}\" {diagram}>{label}<small>{}</small></button>\n",
            review.opinions[ply].evaluation
        )
    }

    /// For each ply: the move that led to it, what was better, and the record's own comments.
    fn notes(&self) -> String {
        let (review, record) = (self.review, self.review.record);
        let last = review.game.moves().len();
        let mut comments = vec![Vec::new(); last + 1];
        for (ply, id) in record.line(Record::START).enumerate() {
            comments[ply.min(last)].extend(record[id].comments().iter().map(String::as_str));
        }
        (0..).zip(comments).map(|(ply, comment)| self.note(ply, &comment.join("\n"))).collect()
    }

    fn note(&self, ply: usize, comment: &str) -> String {
        let review = self.review;
        let (before, opinion) = (ply.checked_sub(1), &review.opinions[ply]);
        let title =
            before.map_or("Start".to_owned(), |before| format!("{ply}. {}", review.choice(before)));
        let chance = 100.0 * opinion.evaluation.chance(Color::Black);
        let mut html = format!(
            "<article hidden><h2><span lang=\"ja\">{title}</span><small>{} · ▲ {chance:.0}%</small></h2>",
            opinion.evaluation
        );
        let at_the_end = (ply == review.game.moves().len()).then_some(ply);
        for finding in before.into_iter().chain(at_the_end).filter_map(|ply| review.finding(ply)) {
            let (name, swing) = (finding.fault.name(), finding.swing());
            html += &format!("<p>{} {}'s {name}: {swing}</p>", badge(finding), finding.color);
            html += &self.line(&review.advice(finding), finding.ply);
        }
        if !opinion.line.is_empty() {
            html += &self.line("From here", ply);
        }
        if !comment.trim().is_empty() {
            html += &format!("<blockquote>{}</blockquote>", Text(comment));
        }
        html + "</article>\n"
    }

    /// The engine's line from `ply`, each move of which can be shown on the board.
    fn line(&self, title: &str, ply: usize) -> String {
        let mut position = self.review.game.positions()[ply].clone();
        let button = |(&mv, text): (&Move, String)| {
            position.make(mv);
            format!("<button {}>{text}</button>", diagram(&position, Some(mv)))
        };
        let moves = self.review.opinions[ply].line.iter().zip(self.review.line(ply));
        format!(
            "<p class=\"line\" lang=\"ja\"><b>{title}</b>{}</p>",
            moves.map(button).collect::<String>()
        )
    }
}

/// The attributes from which the script draws `position`, with `last` marked.
fn diagram(position: &Position, last: Option<Move>) -> String {
    let last = last.map(|mv| mv.to_string()).unwrap_or_default();
    format!("data-sfen=\"{position}\" data-move=\"{last}\"")
}

fn badge(finding: &Finding) -> String {
    let name = finding.fault.name();
    format!("<mark class=\"{name}\" title=\"{name}\">{}</mark>", finding.fault.symbol())
}
