//! The first page of a folder: each player's figures and puzzles, and the list of games.

use shogi_core::Color;

use super::{
    graph,
    html::{self, Text, badge},
    puzzles,
};
use crate::{
    analyse::{
        analysis::Fault,
        castle::Castle,
        figures::{GameFigures, Marks},
        opening::Opening,
        phase::Phase,
        profile::Profile,
        staff::Method,
    },
    language::t,
};

/// How many players there are to choose from. A month on a server has hundreds of opponents.
const PLAYERS: usize = 30;

pub(in crate::analyse) struct Index<'a> {
    /// The oldest first.
    pub(in crate::analyse) games: &'a [GameFigures],
    /// The page opens with the first.
    pub(in crate::analyse) players: &'a [Profile],
    /// What is wrong with each record that was left out.
    pub(in crate::analyse) unreadable: &'a [String],
    pub(in crate::analyse) method: &'a Method,
}

impl Index<'_> {
    pub(in crate::analyse) fn html(&self) -> String {
        let players = &self.players[..self.players.len().min(PLAYERS)];
        let name = |profile: &Profile| {
            format!("<option>{} ({})</option>", Text(profile.title()), profile.results.games)
        };
        let title = t!("index-title", games = self.games.len());
        let body = format!(
            include_str!("index.html"),
            title = Text(&title),
            player = Text(t!("index-player")),
            names = players.iter().map(name).collect::<String>(),
            profiles = players.iter().map(|profile| self.profile(profile)).collect::<String>(),
            puzzles_title = Text(t!("puzzles-title")),
            no_puzzles = Text(t!("puzzles-none")),
            puzzles = puzzles::html(players, self.games),
            games_title = Text(t!("index-games")),
            games = self.games.iter().rev().map(game).collect::<String>(),
            unreadable = self.unreadable(),
        );
        html::page(&title, &body, include_str!("index.js"), self.method)
    }

    fn profile(&self, profile: &Profile) -> String {
        let mut marks = profile.marks;
        let phases = Phase::ALL.map(|phase| (phase.name(), *marks.in_phase(phase)));
        let phases =
            phases.into_iter().chain([(t!("index-all"), marks.all)]).map(|(name, marks)| {
                let counts = Fault::ALL.map(|fault| marks.count(fault).to_string());
                row(&name, [marks.percent()].into_iter().chain(counts))
            });
        let openings = profile.openings.iter().map(|opening| {
            let counts = [opening.results.games, opening.results.wins, opening.results.losses];
            row(
                &opening.title(),
                counts.map(|count| count.to_string()).into_iter().chain([opening.marks.percent()]),
            )
        });
        let faults = Fault::ALL.map(|fault| format!("{}<br>{}", badge(fault), Text(fault.name())));
        let [games, wins, losses, accuracy] =
            [t!("index-played"), t!("index-won"), t!("index-lost"), t!("index-accuracy")]
                .map(|word| Text(word).to_string());
        let over_time = t!("index-over-time");
        format!(
            "<div class=\"profile\" hidden>\n\
            <section class=\"card\"><h2>{}</h2>{}</section>\n\
            <section class=\"card\"><h2>{}</h2>{}</section>\n\
            <section class=\"card wide\"><h2>{}</h2>{}<small>{}</small></section>\n</div>\n",
            Text(t!("index-by-phase")),
            table([accuracy.clone()].into_iter().chain(faults), phases),
            html::facts([Some(t!("index-by-opening")), Some(profile.results.in_words())]),
            table([games, wins, losses, accuracy].into_iter(), openings),
            Text(&over_time),
            graph::history(&profile.history, self.games, &over_time),
            Text(t!("index-over-time-key")),
        )
    }

    fn unreadable(&self) -> String {
        if self.unreadable.is_empty() {
            return String::new();
        }
        let items: String =
            self.unreadable.iter().map(|cause| format!("<p>{}</p>", Text(cause))).collect();
        let title = Text(t!("index-unreadable"));
        format!(
            "<h2 class=\"part\">{title}</h2>\n<section class=\"card\" id=\"unreadable\">{items}</section>"
        )
    }
}

/// `headings` and `rows` are HTML.
fn table(headings: impl Iterator<Item = String>, rows: impl Iterator<Item = String>) -> String {
    let headings: String = headings.map(|heading| format!("<th>{heading}</th>")).collect();
    format!("<table><tr><td></td>{headings}</tr>\n{}</table>", rows.collect::<String>())
}

fn row(title: &str, cells: impl Iterator<Item = String>) -> String {
    let cells: String = cells.map(|cell| format!("<td>{}</td>", Text(cell))).collect();
    format!("<tr><th scope=\"row\">{}</th>{cells}</tr>\n", Text(title))
}

fn game(game: &GameFigures) -> String {
    let side = |color| {
        let side = game.side(color);
        let mut names = [side.opening.map(Opening::name), side.castle.map(Castle::name)].to_vec();
        names.dedup();
        let class = if game.winner == Some(color) { " class=\"winner\"" } else { "" };
        let (title, names) = (Text(&side.title), html::facts(names));
        format!(
            "<div><span{class}>{title}</span><small>{names}</small><small>{}</small></div>",
            marks(side.marks.all)
        )
    };
    let date = game.date.map(|date| date.format("%Y/%m/%d").to_string());
    format!(
        "<a href=\"{}\"><div><b>{}</b><small>{}</small><small>{}</small></div>{}</a>\n",
        Text(game.page.as_deref().unwrap_or_default()),
        html::facts([date, game.opening_name()]),
        Text(&game.result),
        Text(&game.file),
        Color::ALL.map(side).concat(),
    )
}

fn marks(marks: Marks) -> String {
    let made = Fault::ALL.into_iter().filter(|&fault| marks.count(fault) > 0);
    let counts: String =
        made.map(|fault| format!(" <span>{}{}</span>", badge(fault), marks.count(fault))).collect();
    format!("{}{counts}", Text(t!("accuracy-is", percent = marks.percent())))
}
