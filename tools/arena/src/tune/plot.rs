//! The path of each value, as one SVG picture with a panel for each.

use super::spsa::{Spsa, TunedValue};

const COLUMNS: usize = 3;
/// Sizes are in pixels. A panel holds a title, and a frame with labels to its left and below it.
const PANEL: [usize; 2] = [360, 180];
const FRAME_CORNER: [f64; 2] = [64.0, 44.0];
const FRAME: [f64; 2] = [280.0, 110.0];

const STYLE: &str = "\
svg { background: #fff; font: 12px sans-serif; fill: #555 }
.name { font-weight: bold; fill: #000 }
.end { text-anchor: end }
rect, line, polyline { fill: none; stroke: #bbb }
line { stroke-dasharray: 4 3 }
polyline { stroke: #1f5fa8; stroke-width: 1.5 }";

pub(super) fn svg(spsa: &Spsa) -> String {
    let count = spsa.values.len();
    let (width, height) = (PANEL[0] * count.min(COLUMNS), PANEL[1] * count.div_ceil(COLUMNS));
    let placed = |(index, tuned)| {
        let (x, y) = (PANEL[0] * (index % COLUMNS), PANEL[1] * (index / COLUMNS));
        format!("<g transform=\"translate({x} {y})\">\n{}</g>\n", panel(spsa, tuned))
    };
    let panels: String = spsa.values.iter().enumerate().map(placed).collect();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">
<style>{STYLE}</style>
{panels}</svg>
"#
    )
}

fn panel(spsa: &Spsa, tuned: &TunedValue) -> String {
    let TunedValue { parameter, value, trail, .. } = tuned;
    let (start, planned) = (parameter.start, spsa.planned_pairs);
    let path = || trail.iter().copied().chain([(spsa.pairs, *value)]);
    // At least a step each way is shown, so that a value that hardly moves looks like one.
    let low = path().fold(start - parameter.step, |low, (_, value)| low.min(value));
    let high = path().fold(start + parameter.step, |high, (_, value)| high.max(value));
    let (low, high) = (parameter.clamp(low.floor()), parameter.clamp(high.ceil()));

    let ([left, top], [width, height]) = (FRAME_CORNER, FRAME);
    let (right, bottom) = (left + width, top + height);
    let x = |pairs: u64| left + width * pairs as f64 / planned as f64;
    let y = |value: f64| bottom - height * (value - low) / (high - low);
    let points: String =
        path().map(|(pairs, value)| format!("{:.1},{:.1} ", x(pairs), y(value))).collect();
    let name = parameter.name.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let (drift, level) = (tuned.drift(), y(start));
    format!(
        r#"<text class="name" x="{left}" y="20">{name}</text>
<text x="{left}" y="36">{start} → {value:.2}, drift {drift:+.1}</text>
<rect x="{left}" y="{top}" width="{width}" height="{height}"/>
<line x1="{left}" x2="{right}" y1="{level:.1}" y2="{level:.1}"/>
<polyline points="{points}"/>
<text class="end" x="{left}" dx="-5" y="{top}" dy="9">{high}</text>
<text class="end" x="{left}" dx="-5" y="{bottom}">{low}</text>
<text class="end" x="{right}" y="{bottom}" dy="14">pair {planned}</text>
"#
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tune::parameters::Parameter;

    #[test]
    fn a_name_stays_text_and_the_start_lies_between_its_steps() {
        let name = "<script>&".to_owned();
        let parameter = Parameter { name, start: 5.0, min: 0, max: 9, step: 2.0, rate: 0.1 };
        let svg = svg(&Spsa::new(vec![parameter], 10, 1));
        assert!(svg.contains(">&lt;script&gt;&amp;<") && svg.contains("\"64.0,99.0 "), "{svg}");
    }
}
