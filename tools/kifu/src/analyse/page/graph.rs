//! Black's chance of winning over the game, as SVG.

use std::fmt;

use shogi_core::Color;

use crate::analyse::review::Review;

const WIDTH: f64 = 640.0;
const HEIGHT: f64 = 150.0;
/// Room around the plot for labels and for markers on its edge.
const MARGIN: f64 = 20.0;

pub(super) struct Graph<'a>(pub(super) &'a Review<'a>);

impl Graph<'_> {
    fn last(&self) -> usize {
        self.0.game.moves().len()
    }

    fn x(&self, ply: usize) -> f64 {
        WIDTH * ply as f64 / self.last().max(1) as f64
    }

    fn y(&self, ply: usize) -> f64 {
        HEIGHT * self.0.opinions[ply].evaluation.chance(Color::White)
    }

    /// The curve, and the area between it and the middle, in one colour above and another below.
    fn write_curve(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let point = |ply| format!("{:.1},{:.1} ", self.x(ply), self.y(ply));
        let points: String = (0..=self.last()).map(point).collect();
        let (middle, right) = (HEIGHT / 2.0, self.x(self.last()));
        for (side, top) in [("black", 0.0), ("white", middle)] {
            write!(
                out,
                r#"<clipPath id="{side}-half"><rect y="{top}" width="{WIDTH}" height="{middle}"/></clipPath>"#
            )?;
            writeln!(
                out,
                r#"<polygon class="{side}" clip-path="url(#{side}-half)" points="0,{middle} {points}{right},{middle}"/>"#
            )?;
        }
        writeln!(out, r#"<polyline points="{points}"/>"#)
    }

    fn write_axes(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for y in [0.0, HEIGHT / 2.0, HEIGHT] {
            writeln!(out, r#"<line x2="{WIDTH}" y1="{y}" y2="{y}"/>"#)?;
        }
        writeln!(
            out,
            r#"<text x="-12" y="12">▲</text><text x="-12" y="{}">△</text>"#,
            HEIGHT - 4.0
        )?;
        let step =
            (self.last() / 10).max(1).next_multiple_of(if self.last() < 20 { 1 } else { 10 });
        for ply in (0..=self.last()).step_by(step) {
            writeln!(out, r#"<text x="{:.1}" y="{}">{ply}</text>"#, self.x(ply), HEIGHT + 16.0)?;
        }
        Ok(())
    }
}

impl fmt::Display for Graph<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let view = format!("-{MARGIN} -8 {} {}", WIDTH + 1.5 * MARGIN, HEIGHT + 8.0 + MARGIN);
        writeln!(
            out,
            r#"<svg id="graph" viewBox="{view}" role="img" aria-label="Black's winning chance by move">"#
        )?;
        self.write_axes(out)?;
        self.write_curve(out)?;
        for finding in &self.0.findings {
            let ply = (finding.ply + 1).min(self.last());
            let (x, y, name) = (self.x(ply), self.y(ply), finding.fault.name());
            writeln!(out, r#"<circle class="{name}" cx="{x:.1}" cy="{y:.1}" r="4.5"/>"#)?;
        }
        // An invisible column for each ply, to click on.
        let width = self.x(1);
        for ply in 0..=self.last() {
            let (left, evaluation) = (self.x(ply) - width / 2.0, self.0.opinions[ply].evaluation);
            write!(
                out,
                r#"<rect data-go="{ply}" x="{left:.1}" width="{width:.2}" height="{HEIGHT}">"#
            )?;
            writeln!(out, "<title>{ply}: {evaluation}</title></rect>")?;
        }
        write!(out, r#"<line id="cursor" data-step="{width}" y2="{HEIGHT}"/></svg>"#)
    }
}
