//! What charts are drawn with: an SVG that follows the reader's light or dark theme, and
//! logarithmic axes.

use svg::Node;
use svg::node::element::{Circle, Line, Polygon, Polyline, Rectangle, SVG, Style, Text, Title};
use unicode_width::UnicodeWidthChar;

pub(super) const WIDTH: f64 = 860.0;
const COLOURS: usize = 8;
const STROKES: usize = 3;

const STYLE: &str = "
.chart { font: 13px system-ui, sans-serif }
.chart .paper { fill: #fff }
.chart text { fill: #1f2328 }
.chart .title { font-size: 16px; font-weight: 600 }
.chart .grid { stroke: #d1d9e0 }
.chart .mark { stroke: #59636e; stroke-dasharray: 4 3 }
.chart .gate { stroke: #cf222e; stroke-width: 1.5 }
.chart .line { fill: none; stroke: currentColor; stroke-width: 2 }
.chart .dot { fill: currentColor; stroke: currentColor; stroke-width: 1.5 }
.chart .dot.s1, .chart .dot.s2 { fill: none; r: 4px }
.chart .line.s1 { stroke-dasharray: 6 3 } .chart .line.s2 { stroke-dasharray: 2 3 }
.chart .area { fill: currentColor; fill-opacity: .4; stroke: currentColor }
.chart .c0 { color: #0969da } .chart .c1 { color: #d1570d } .chart .c2 { color: #1a7f37 }
.chart .c3 { color: #bf3989 } .chart .c4 { color: #8250df } .chart .c5 { color: #9a6700 }
.chart .c6 { color: #1b7c83 } .chart .c7 { color: #59636e }
@media (prefers-color-scheme: dark) {
.chart .paper { fill: #0d1117 } .chart text { fill: #e6edf3 }
.chart .gate { stroke: #ff7b72 } .chart .grid { stroke: #30363d } .chart .mark { stroke: #9198a1 }
.chart .c0 { color: #58a6ff } .chart .c1 { color: #f0883e } .chart .c2 { color: #3fb950 }
.chart .c3 { color: #f778ba } .chart .c4 { color: #bc8cff } .chart .c5 { color: #e3b341 }
.chart .c6 { color: #39c5cf } .chart .c7 { color: #9198a1 }
}";

pub(super) type Point = (f64, f64);

pub(super) struct Canvas(SVG);

impl Canvas {
    /// The title is printable. The `svg` crate escapes all text.
    pub fn new(title: &str, height: f64) -> Self {
        let svg = SVG::new().set("class", "chart").set("role", "img");
        let svg =
            svg.set("viewBox", (0, 0, WIDTH, height)).set("width", WIDTH).set("height", height);
        let paper =
            Rectangle::new().set("class", "paper").set("width", WIDTH).set("height", height);
        let heading =
            Text::new(shortened(title, 90)).set("class", "title").set("x", 12).set("y", 24);
        Self(svg.add(Title::new(title)).add(Style::new(STYLE)).add(paper).add(heading))
    }

    /// `anchor` is "start", "middle" or "end". The text is centred on `y`.
    pub fn text(&mut self, (x, y): Point, anchor: &str, text: &str) {
        let text = Text::new(text).set("text-anchor", anchor);
        self.0.append(text.set("x", tenths(x)).set("y", tenths(y + 4.5)));
    }

    /// `class` is "grid", "mark" or "gate".
    pub fn rule(&mut self, class: &str, (x1, y1): Point, (x2, y2): Point) {
        let line = Line::new().set("class", class).set("x1", tenths(x1)).set("y1", tenths(y1));
        self.0.append(line.set("x2", tenths(x2)).set("y2", tenths(y2)));
    }

    pub fn line(&mut self, colour: usize, points: &[Point]) {
        self.0.append(
            Polyline::new().set("class", class("line", colour)).set("points", listed(points)),
        );
    }

    pub fn area(&mut self, colour: usize, points: &[Point]) {
        self.0.append(
            Polygon::new().set("class", class("area", colour)).set("points", listed(points)),
        );
    }

    pub fn dot(&mut self, colour: usize, (x, y): Point) {
        let dot = Circle::new().set("class", class("dot", colour)).set("r", 3);
        self.0.append(dot.set("cx", tenths(x)).set("cy", tenths(y)));
    }

    pub fn finish(self) -> String {
        format!("{}\n", self.0)
    }
}

/// Once the colours run out, they come again in another stroke.
fn class(shape: &str, colour: usize) -> String {
    format!("{shape} c{} s{}", colour % COLOURS, colour / COLOURS % STROKES)
}

fn tenths(pixels: f64) -> String {
    format!("{pixels:.1}")
}

fn listed(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("{x:.1},{y:.1} ")).collect()
}

/// Keeps the end, where names differ. `most` is in small letters, and wider ones count for more.
pub(super) fn shortened(name: &str, most: usize) -> String {
    let fifths = |c: char| {
        if c.is_uppercase() || "mw@%".contains(c) { 8 } else { 5 * c.width().unwrap_or(1) }
    };
    let mut room = 5 * most;
    let fits = |&(_, c): &(usize, char)| {
        room.checked_sub(fifths(c)).inspect(|&left| room = left).is_some()
    };
    match name.char_indices().rev().take_while(fits).last() {
        Some((start @ 1.., _)) => format!("…{}", &name[start..]),
        _ => name.into(),
    }
}

/// A logarithmic axis.
pub(super) struct Axis {
    low: f64,
    high: f64,
    pixels: (f64, f64),
}

impl Axis {
    /// Covers those of the values that a logarithm can, with a little room.
    pub fn new(values: impl Iterator<Item = f64>, pixels: (f64, f64)) -> Self {
        let logs = values.filter(|value| value.is_normal() && *value > 0.0).map(libm::log10);
        let range = logs.map(|log| (log, log)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = range.unwrap_or((0.0, 1.0));
        let room = ((high - low) / 25.0).max(0.002);
        Self { low: low - room, high: high + room, pixels }
    }

    pub fn at(&self, value: f64) -> f64 {
        let fraction = (libm::log10(value) - self.low) / (self.high - self.low);
        self.pixels.0 + fraction.clamp(0.0, 1.0) * (self.pixels.1 - self.pixels.0)
    }

    /// Round values, at most eight.
    pub fn ticks(&self) -> Vec<f64> {
        let (low, high) = (libm::exp10(self.low), libm::exp10(self.high));
        let round_from = |exponent: f64, factors: &'static [f64]| {
            let decades = (exponent.floor() as i32..).map(|decade| libm::exp10(decade.into()));
            decades.flat_map(move |decade| factors.iter().map(move |factor| factor * decade))
        };
        let ticks: Vec<_> = if high / low > 8.0 {
            let factors: &[f64] = if high / low > 400.0 { &[1.0] } else { &[1.0, 2.0, 5.0] };
            round_from(self.low, factors).take_while(|&tick| tick <= high).collect()
        } else {
            let least = (high - low) / 7.0;
            let step = round_from(libm::log10(least), &[1.0, 2.0, 5.0]).find(|&step| step >= least);
            let step = step.unwrap_or(least);
            ((low / step) as u64..=(high / step) as u64).map(|count| count as f64 * step).collect()
        };
        let ticks: Vec<_> = ticks.into_iter().filter(|&tick| tick >= low).collect();
        ticks.iter().copied().step_by(ticks.len().div_ceil(8).max(1)).collect()
    }
}
