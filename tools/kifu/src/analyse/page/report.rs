//! The page of one game.

use shogi_core::Color;
use shogi_formats::{Header, Record};

use super::{
    graph,
    html::{self, INDEX, Text, badge, diagram},
};
use crate::{
    analyse::{
        castle::Castle,
        figures::GameFigures,
        opening::Opening,
        review::{Finding, Review},
        staff::Method,
    },
    language::t,
};

/// How many of each side's mistakes are listed. The graph and the moves show them all.
const LISTED: usize = 4;

pub(in crate::analyse) struct Report<'a> {
    pub(in crate::analyse) review: &'a Review<'a>,
    pub(in crate::analyse) figures: &'a GameFigures,
    pub(in crate::analyse) method: &'a Method,
}

impl Report<'_> {
    pub(in crate::analyse) fn html(&self) -> String {
        let review = self.review;
        let [black, white] = Color::ALL.map(|color| review.player(color));
        let link = || format!("<a href=\"{INDEX}\">‹ {}</a>\n", Text(t!("page-all-games")));
        let side = review.side(Color::Black);
        let chance = if review.is_handicap() {
            t!("page-chance-with-handicap", side = side)
        } else {
            t!("page-chance", side = side)
        };
        let body = format!(
            include_str!("report.html"),
            back = self.figures.page.as_ref().map(|_| link()).unwrap_or_default(),
            black = Text(&black),
            white = Text(&white),
            versus = Text(t!("versus")),
            facts = self.facts(),
            board = html::board(&black, &white),
            start = Text(t!("page-start")),
            previous = Text(t!("page-previous")),
            next = Text(t!("page-next")),
            end = Text(t!("page-end")),
            next_mistake = Text(t!("page-next-mistake")),
            flip = Text(t!("page-flip")),
            graph = graph::chances(review, &chance),
            chance = Text(&chance),
            notes = self.notes(),
            moves = (0..=review.last()).map(|ply| self.move_button(ply)).collect::<String>(),
            highlights = Color::ALL.map(|color| self.highlights(color)).concat(),
        );
        let title = format!("{black} {} {white}", t!("versus"));
        html::page(&title, &body, include_str!("report.js"), self.method)
    }

    fn facts(&self) -> Text<String> {
        let headers = [Header::Event, Header::StartTime, Header::Site];
        let stated = headers.map(|header| self.review.record.header(header).map(str::to_owned));
        html::facts(
            [Some(self.review.result()), self.figures.opening_name()].into_iter().chain(stated),
        )
    }

    fn highlights(&self, color: Color) -> String {
        let (review, side) = (self.review, self.figures.side(color));
        let row = |finding: &Finding| {
            format!(
                "<button data-go=\"{}\">{}<span lang=\"ja\">{}. {}</span><small>{}</small></button>\n",
                (finding.ply + 1).min(review.last()),
                badge(finding.fault),
                finding.ply + 1,
                Text(review.choice(finding.ply)),
                finding.swing(),
            )
        };
        let accuracy =
            side.marks.all.accuracy.map(|_| t!("accuracy-is", percent = side.marks.all.percent()));
        let mut names = [side.opening.map(Opening::name), side.castle.map(Castle::name)].to_vec();
        names.dedup();
        format!(
            "<section class=\"card\"><h2>{}</h2><p>{}</p><p>{}</p>\n{}</section>\n",
            Text(&side.title),
            html::facts(names.into_iter().chain([accuracy])),
            Text(review.fault_counts(color)),
            review.highlights(color, LISTED).into_iter().map(row).collect::<String>(),
        )
    }

    /// The entry in the list of moves for the move that led to `ply`.
    fn move_button(&self, ply: usize) -> String {
        let review = self.review;
        let label = match ply.checked_sub(1) {
            Some(before) => {
                let badge =
                    review.finding(before).map(|found| badge(found.fault)).unwrap_or_default();
                format!(
                    "<i>{ply}</i><span lang=\"ja\">{}</span>{badge}",
                    Text(review.choice(before))
                )
            }
            None => format!("<i></i>{}", Text(t!("page-start"))),
        };
        let better = self
            .findings_at(ply)
            .last()
            .and_then(|found| review.opinion(found.ply).line.first().map(|mv| (found.color, mv)));
        let arrow =
            better.map(|(color, mv)| format!(" data-better=\"{mv} {}\"", ['b', 'w'][color]));
        format!(
            "<button data-go=\"{ply}\" {}{}>{label}<small>{}</small></button>\n",
            diagram(&review.game.positions()[ply], review.previous(ply)),
            arrow.unwrap_or_default(),
            Text(review.opinion(ply).evaluation.to_string()),
        )
    }

    /// What is shown with the position at `ply`: about the move to it, and about a wrong ending.
    fn findings_at(&self, ply: usize) -> impl Iterator<Item = &Finding> {
        let at_the_end = (ply == self.review.last()).then_some(ply);
        ply.checked_sub(1).into_iter().chain(at_the_end).filter_map(|ply| self.review.finding(ply))
    }

    /// For each ply: the move that led to it, what was better, and the record's own comments.
    fn notes(&self) -> String {
        let (record, last) = (self.review.record, self.review.last());
        let mut comments = vec![Vec::new(); last + 1];
        for (ply, id) in record.line(Record::START).enumerate() {
            comments[ply.min(last)].extend(record[id].comments().iter().map(String::as_str));
        }
        (0..).zip(comments).map(|(ply, comment)| self.note(ply, &comment.join("\n"))).collect()
    }

    fn note(&self, ply: usize, comment: &str) -> String {
        let review = self.review;
        let title = match ply.checked_sub(1) {
            Some(before) => format!("{ply}. {}", review.choice(before)),
            None => t!("page-start"),
        };
        let mut html = format!(
            "<article hidden><h2><span lang=\"ja\">{}</span><small>{} · ▲ {:.0}%</small></h2>",
            Text(title),
            Text(review.opinion(ply).evaluation.to_string()),
            100.0 * review.chance(ply, Color::Black),
        );
        for finding in self.findings_at(ply) {
            let (side, fault) = (review.side(finding.color), finding.fault.name());
            let verdict =
                t!("page-verdict", side = side, fault = fault, swing = review.swing(finding));
            let better = self.line(&review.advice(finding), finding.ply);
            html += &format!("<p>{} {}</p>", badge(finding.fault), Text(verdict));
            html += &format!("<div class=\"better\">{better}</div>");
        }
        if !review.opinion(ply).line.is_empty() {
            html += &self.line(&t!("page-from-here"), ply);
        }
        if !comment.trim().is_empty() {
            html += &format!("<blockquote>{}</blockquote>", Text(comment));
        }
        html + "</article>\n"
    }

    /// The engine's line from `ply`.
    fn line(&self, title: &str, ply: usize) -> String {
        let review = self.review;
        html::line(
            title,
            &review.game.positions()[ply],
            &review.opinion(ply).line,
            review.previous(ply),
        )
    }
}
