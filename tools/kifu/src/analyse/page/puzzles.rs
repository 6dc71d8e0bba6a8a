//! The players' own blunders and missed mates, as positions to solve.

use shogi_core::{Color, Move};

use super::html::{self, Text, badge};
use crate::{
    analyse::{
        analysis::Fault,
        figures::{FindingFigures, GameFigures},
        profile::Profile,
    },
    language::t,
};

/// One board, and for each of `players` a list of puzzles, the latest game's first.
pub(super) fn html(players: &[Profile], games: &[GameFigures]) -> String {
    let list = |profile: &Profile| {
        let puzzles = profile.history.iter().rev().flat_map(|seat| {
            let game = &games[seat.game];
            let own = game.findings.iter().filter(move |finding| finding.side == seat.side);
            own.filter(|finding| finding.fault.makes_a_puzzle())
                .map(move |finding| puzzle(game, finding))
        });
        format!("<div class=\"puzzles\">\n{}</div>\n", puzzles.collect::<String>())
    };
    format!(
        include_str!("puzzles.html"),
        board = html::board("", ""),
        previous = Text(t!("puzzle-previous")),
        next = Text(t!("puzzle-next")),
        reveal = Text(t!("puzzle-reveal")),
        promote = Text(t!("puzzle-promote")),
        stay = Text(t!("puzzle-stay")),
        right = Text(t!("puzzle-right")),
        as_played = Text(t!("puzzle-as-played")),
        wrong = Text(t!("puzzle-wrong")),
        puzzles = players.iter().map(list).collect::<String>(),
    )
}

fn puzzle(game: &GameFigures, finding: &FindingFigures) -> String {
    let FindingFigures { number, position, better, previous, .. } = finding;
    let [black, white] = Color::ALL.map(|color| Text(&game.side(color).title));
    let mark = ["▲", "△"][finding.side];
    let task = match finding.fault {
        Fault::MissedMate => t!("puzzle-find-mate", mark = mark, plies = better.len()),
        _ => t!("puzzle-find-move", mark = mark),
    };
    let date = game.date.map(|date| date.format("%Y/%m/%d").to_string());
    format!(
        "<article hidden {} data-black=\"{black}\" data-white=\"{white}\" data-legal=\"{}\" data-good=\"{}\" data-played=\"{}\">\
        <h2>{}</h2><p><small>{}</small></p>\
        <div class=\"answer\" hidden><div class=\"better\">{}</div><p>{} {}</p><p><a href=\"{}#{number}\">{}</a></p></div></article>\n",
        html::diagram(position, *previous),
        words(position.legal_moves().iter()),
        words(better.iter().take(1).chain(&finding.also_good)),
        words(finding.played.iter()),
        Text(task),
        html::facts([date, game.opening_name(), Some(t!("puzzle-move-number", number = *number))]),
        html::line(&t!("puzzle-answer"), position, better, *previous),
        badge(finding.fault),
        Text(t!("puzzle-played", choice = &finding.choice, swing = &finding.swing)),
        Text(game.page.as_deref().unwrap_or_default()),
        Text(t!("puzzle-see-game")),
    )
}

fn words<'a>(moves: impl Iterator<Item = &'a Move>) -> String {
    moves.map(Move::to_string).collect::<Vec<_>>().join(" ")
}
