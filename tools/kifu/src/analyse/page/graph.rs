//! Graphs, as SVG. Places are percentages of the plot, so that it stretches and its labels do not.

use shogi_core::Color;

use super::html::{self, Text};
use crate::analyse::{
    analysis::Fault,
    figures::GameFigures,
    profile::Appearance,
    review::{self, Review},
};

/// At most this many labels stand under a graph, so that they fit on a phone.
const MOST_LABELS: usize = 8;
/// Bars have their counts written over them if there are no more than this many.
const MOST_COUNTS: usize = 20;
/// The line through a player's accuracy is the mean of this many games.
const TREND_GAMES: usize = 5;

/// Black's chance of winning over the game.
pub(super) fn chances(review: &Review<'_>, title: &str) -> String {
    let step = 100.0 / review.last().max(1) as f64;
    let place = |ply| (step * ply as f64, 100.0 * review.chance(ply, Color::White));
    let mut svg = grid();

    let spacing = review.last().div_ceil(MOST_LABELS).max(1);
    let spacing = spacing.next_multiple_of(if spacing > 5 { 10 } else { 1 });
    for ply in (0..=review.last()).step_by(spacing) {
        svg += &format!(r#"<text x="{:.2}%" y="100%" dy="17">{ply}</text>"#, place(ply).0);
    }

    // The area between the curve and the middle is of one colour above and another below.
    let points = points((0..=review.last()).map(place));
    let area = format!("0,50 {points}{:.2},50", place(review.last()).0);
    for (side, top) in [("black", 0), ("white", 50)] {
        svg += &format!(
            r#"<svg y="{top}%" height="50%" viewBox="0 {top} 100 50" preserveAspectRatio="none"><polygon class="{side}" points="{area}"/></svg>"#
        );
    }
    svg += &curve(&points);

    for finding in &review.findings {
        let (x, y) = place((finding.ply + 1).min(review.last()));
        svg += &format!(
            r#"<circle class="{}" cx="{x:.2}%" cy="{y:.2}%" r="5"/>"#,
            html::class(finding.fault)
        );
    }
    // An invisible column for each ply, to click on.
    for ply in 0..=review.last() {
        let (left, evaluation) =
            (place(ply).0 - step / 2.0, Text(review.opinion(ply).evaluation.to_string()));
        svg += &format!(
            "<rect data-go=\"{ply}\" x=\"{left:.2}%\" width=\"{step:.3}%\" height=\"100%\"><title>{ply}: {evaluation}</title></rect>\n"
        );
    }
    frame(title, &(svg + &format!(r#"<line id="cursor" data-step="{step}" y2="100%"/>"#)))
}

/// A player's accuracy in each game, over bars that count the mistakes.
pub(super) fn history(history: &[Appearance], games: &[GameFigures], title: &str) -> String {
    let marks: Vec<_> =
        history.iter().map(|seat| games[seat.game].side(seat.side).marks.all).collect();
    let step = 100.0 / history.len() as f64;
    let x = |place: usize| step * (place as f64 + 0.5);
    let mut svg = grid();

    // The tallest bar stays in the lower half, clear of most of the dots.
    let total =
        |place: usize| Fault::ALL.map(|fault| marks[place].count(fault)).iter().sum::<usize>();
    let unit = 40.0 / (0..history.len()).map(total).max().unwrap_or(0).max(6) as f64;
    let mut trend = Vec::new();
    for (place, seat) in history.iter().enumerate() {
        let (game, width) = (&games[seat.game], (0.6 * step).min(4.0));
        let faults = review::fault_counts(|fault| marks[place].count(fault));
        let about =
            html::facts([Some(game.file.clone()), Some(marks[place].percent()), Some(faults)]);
        let page = Text(game.page.as_deref().unwrap_or_default());
        svg += &format!(r#"<a href="{page}"><title>{about}</title>"#);
        let mut top = 100.0;
        for fault in Fault::ALL.into_iter().filter(|&fault| marks[place].count(fault) > 0) {
            let (height, left) = (unit * marks[place].count(fault) as f64, x(place) - width / 2.0);
            top -= height;
            svg += &format!(
                r#"<rect class="bar {}" x="{left:.2}%" y="{top:.2}%" width="{width:.2}%" height="{height:.2}%"/>"#,
                html::class(fault)
            );
        }
        if history.len() <= MOST_COUNTS && total(place) > 0 {
            svg += &format!(
                r#"<text class="count" x="{:.2}%" y="{top:.2}%" dy="-3">{}</text>"#,
                x(place),
                total(place)
            );
        }
        if let Some(accuracy) = marks[place].accuracy {
            svg += &format!(
                r#"<circle cx="{:.2}%" cy="{:.2}%" r="4"/>"#,
                x(place),
                100.0 - 100.0 * accuracy
            );
        }
        svg += "</a>\n";
        let recent: Vec<_> = marks[..=place]
            .iter()
            .rev()
            .filter_map(|marks| marks.accuracy)
            .take(TREND_GAMES)
            .collect();
        if !recent.is_empty() {
            trend
                .push((x(place), 100.0 - 100.0 * recent.iter().sum::<f64>() / recent.len() as f64));
        }
    }
    for place in (0..history.len()).step_by(history.len().div_ceil(MOST_LABELS / 2)) {
        let date =
            games[history[place].game].date.map(|date| date.format("%y/%-m/%-d").to_string());
        let label = date.unwrap_or_else(|| (place + 1).to_string());
        svg += &format!(r#"<text x="{:.2}%" y="100%" dy="17">{label}</text>"#, x(place));
    }
    frame(title, &(svg + &curve(&points(trend.into_iter()))))
}

fn frame(title: &str, svg: &str) -> String {
    format!(
        "<div class=\"graph\"><svg role=\"img\" aria-label=\"{}\">\n{svg}</svg></div>",
        Text(title)
    )
}

/// The scale, from 100% at the top to 0%.
fn grid() -> String {
    let rule = |y| {
        let percent = 100 - y;
        format!(
            r#"<line x2="100%" y1="{y}%" y2="{y}%"/><text class="scale" x="-6" y="{y}%" dy="4">{percent}%</text>"#
        )
    };
    [0, 25, 50, 75, 100].map(rule).concat()
}

fn points(places: impl Iterator<Item = (f64, f64)>) -> String {
    places.map(|(x, y)| format!("{x:.2},{y:.1} ")).collect()
}

fn curve(points: &str) -> String {
    format!(
        r#"<svg class="curve" viewBox="0 0 100 100" preserveAspectRatio="none"><polyline points="{points}"/></svg>"#
    )
}
