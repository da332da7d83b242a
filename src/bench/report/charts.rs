//! A suite's charts: for each job, time against size, the distributions, and the ratios.

use std::collections::HashMap;

use super::canvas::{Axis, Canvas, WIDTH, shortened};
use super::escape::printable;
use super::table::label;
use super::units::{ratio, round_time};
use crate::bench::suite::{Finding, Outcome, Row};

const TOP: f64 = 48.0;
const BOTTOM_MARGIN: f64 = 52.0;
const ROW_HEIGHT: f64 = 24.0;
const NAME_CHARACTERS: usize = 34;
/// Where the plot lies in a chart that has a row for each benchmark.
const ROW_PIXELS: (f64, f64) = (270.0, WIDTH - 36.0);

pub(in crate::bench) struct Chart {
    /// For a file name. It holds none of a benchmark's own name.
    pub slug: String,
    pub svg: String,
}

/// A row and the colour of its variant.
type Coloured<'a> = (&'a Row, usize);

/// Jobs with no variant and no size share their charts.
pub(in crate::bench) fn charts(outcome: &Outcome) -> Vec<Chart> {
    let jobs = grouped(outcome.rows(), |row| {
        let name = &row.place.name;
        if name.variant.is_empty() && name.size.is_none() { "Benchmarks" } else { &name.job }
    });
    let mut charts = Vec::new();
    for (number, (job, rows)) in (1..).zip(jobs) {
        let job = printable(job.as_bytes());
        let variants = grouped(rows.iter().copied(), variant);
        let colours: HashMap<_, _> = variants.iter().map(|(name, _)| name).zip(0..).collect();
        let rows: Vec<_> = rows.iter().map(|&row| (row, colours[&variant(row)])).collect();
        for (kind, svg) in [
            ("sizes", time_against_size(&job, &variants)),
            ("ratios", ratios(&job, &rows, outcome.fail_above)),
            ("distributions", Some(distributions(&job, &rows))),
        ] {
            charts.extend(svg.map(|svg| Chart { slug: format!("{number}-{kind}"), svg }));
        }
    }
    charts
}

fn variant(row: &Row) -> String {
    let name = &row.place.name.variant;
    match (name.is_empty(), row.place.is_baseline) {
        (true, is_baseline) => if is_baseline { "baseline" } else { "this build" }.into(),
        (false, true) => format!("{name} (baseline)"),
        (false, false) => name.clone(),
    }
}

/// In the order of first appearance.
fn grouped<'a, Key: Clone + Eq + std::hash::Hash>(
    rows: impl Iterator<Item = &'a Row>,
    key: impl Fn(&'a Row) -> Key,
) -> Vec<(Key, Vec<&'a Row>)> {
    let (mut groups, mut indices) = (Vec::new(), HashMap::new());
    for row in rows {
        let index = *indices.entry(key(row)).or_insert_with_key(|key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[index].1.push(row);
    }
    groups
}

fn time_against_size(job: &str, variants: &[(String, Vec<&Row>)]) -> Option<String> {
    let point = |row: &&Row| Some((row.place.name.size? as f64, row.percentile_ns(50.0)));
    let points = || variants.iter().flat_map(|(_, rows)| rows).filter_map(point);
    let mut sizes: Vec<_> = points().map(|(size, _)| size).collect();
    sizes.sort_unstable_by(f64::total_cmp);
    sizes.dedup();
    sizes.get(1)?;

    let bottom = TOP + (ROW_HEIGHT * variants.len() as f64).max(300.0);
    let (left, right) = (84.0, WIDTH - 220.0);
    let mut canvas =
        Canvas::new(&format!("{job}: median time against size"), bottom + BOTTOM_MARGIN);
    let x = Axis::new(sizes.iter().copied(), (left, right));
    let y = Axis::new(points().map(|(_, ns)| ns), (bottom, TOP));
    for tick in y.ticks() {
        canvas.rule("grid", (left, y.at(tick)), (right, y.at(tick)));
        canvas.text((left - 8.0, y.at(tick)), "end", &round_time(tick));
    }
    draw_x_axis(&mut canvas, &x, &sizes, bottom, "size", |size| size.to_string());
    for (colour, (name, rows)) in variants.iter().enumerate() {
        let mut line: Vec<_> =
            rows.iter().filter_map(point).map(|(size, ns)| (x.at(size), y.at(ns))).collect();
        line.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        canvas.line(colour, &line);
        line.iter().for_each(|&point| canvas.dot(colour, point));
        let key_y = row_middle(colour);
        canvas.line(colour, &[(right + 16.0, key_y), (right + 36.0, key_y)]);
        canvas.text((right + 42.0, key_y), "start", &shortened(&printable(name.as_bytes()), 22));
    }
    Some(canvas.finish())
}

fn ratios(job: &str, rows: &[Coloured<'_>], fail_above: Option<f64>) -> Option<String> {
    let found = |&(row, colour): &Coloured<'_>| match row.finding {
        Finding::Ratio(ratio, _) => Some((label(row), colour, ratio)),
        _ => None,
    };
    let ratios: Vec<_> = rows.iter().filter_map(found).collect();
    let reference = shortened(&printable(variant(rows[0].0).as_bytes()), NAME_CHARACTERS);
    let reference = if rows[0].0.place.is_baseline { "the baseline" } else { &reference };
    ratios.first()?;

    let marks: Vec<_> = [1.0].into_iter().chain(fail_above.map(|most| 1.0 + most)).collect();
    let ends = ratios.iter().flat_map(|(.., ratio)| [ratio.low, ratio.value, ratio.high]);
    let x = Axis::new(ends.chain(marks.iter().copied()), ROW_PIXELS);
    let (mut canvas, bottom) =
        with_rows(&format!("{job}: time ratios, with their intervals"), ratios.len());
    let caption = format!("time over that of {reference} (left is faster)");
    draw_x_axis(&mut canvas, &x, &x.ticks(), bottom, &caption, multiple);
    marks.iter().for_each(|&mark| canvas.rule("mark", (x.at(mark), TOP), (x.at(mark), bottom)));
    for (index, (name, colour, ratio)) in ratios.into_iter().enumerate() {
        let y = draw_name(&mut canvas, index, &name);
        canvas.line(colour, &[(x.at(ratio.low), y), (x.at(ratio.high), y)]);
        for end in [ratio.low, ratio.high] {
            canvas.line(colour, &[(x.at(end), y - 5.0), (x.at(end), y + 5.0)]);
        }
        canvas.dot(colour, (x.at(ratio.value), y));
    }
    Some(canvas.finish())
}

fn distributions(job: &str, rows: &[Coloured<'_>]) -> String {
    const BIN_PIXELS: f64 = 2.0;
    const TAIL: f64 = 99.5;
    let relative = |row: &Row, ns: f64| ns / row.percentile_ns(50.0);
    let ends =
        rows.iter().flat_map(|(row, _)| [0.0, TAIL].map(|q| relative(row, row.percentile_ns(q))));
    let x = Axis::new(ends, ROW_PIXELS);
    let (mut canvas, bottom) = with_rows(&format!("{job}: distributions"), rows.len());
    let caption = format!("a sample's time over its own median, up to p{TAIL}");
    draw_x_axis(&mut canvas, &x, &x.ticks(), bottom, &caption, multiple);
    for (index, &(row, colour)) in rows.iter().enumerate() {
        let base = draw_name(&mut canvas, index, &label(row)) + ROW_HEIGHT / 3.0;
        let times = row.result.sorted().iter().map(|&ns| row.result.per_call(ns as f64));
        let shown = times.take_while(|&ns| ns <= row.percentile_ns(TAIL));
        let bins: Vec<_> =
            shown.map(|ns| (x.at(relative(row, ns)) / BIN_PIXELS) as usize).collect();
        let tallest = bins.chunk_by(PartialEq::eq).map(<[_]>::len).max().unwrap_or(1);
        let mut outline = Vec::new();
        for samples in bins.chunk_by(PartialEq::eq) {
            let left = samples[0] as f64 * BIN_PIXELS;
            let top = base - (ROW_HEIGHT - 5.0) * samples.len() as f64 / tallest as f64;
            if outline.last() == Some(&(left, base)) {
                _ = outline.pop()
            } else {
                outline.push((left, base))
            }
            outline.extend([(left, top), (left + BIN_PIXELS, top), (left + BIN_PIXELS, base)]);
        }
        canvas.area(colour, &outline);
    }
    canvas.finish()
}

fn multiple(tick: f64) -> String {
    ratio(tick).trim_end_matches('0').trim_end_matches('.').to_owned() + "x"
}

/// A canvas, and the bottom of its last row.
fn with_rows(title: &str, count: usize) -> (Canvas, f64) {
    let bottom = TOP + ROW_HEIGHT * count as f64;
    (Canvas::new(title, bottom + BOTTOM_MARGIN), bottom)
}

fn row_middle(index: usize) -> f64 {
    TOP + ROW_HEIGHT * (index as f64 + 0.5)
}

/// Gives the row's middle.
fn draw_name(canvas: &mut Canvas, index: usize, name: &str) -> f64 {
    canvas.text((ROW_PIXELS.0 - 10.0, row_middle(index)), "end", &shortened(name, NAME_CHARACTERS));
    row_middle(index)
}

/// A tick whose label would run into the last one's is left out.
fn draw_x_axis(
    canvas: &mut Canvas,
    x: &Axis,
    ticks: &[f64],
    bottom: f64,
    caption: &str,
    words: impl Fn(f64) -> String,
) {
    let mut free_from = 0.0;
    for &tick in ticks {
        let (words, at) = (words(tick), x.at(tick));
        let half_width = 4.0 * words.len() as f64 + 3.0;
        if at - half_width >= free_from {
            canvas.rule("grid", (at, TOP), (at, bottom));
            canvas.text((at, bottom + 14.0), "middle", &words);
            free_from = at + half_width;
        }
    }
    canvas.text(((x.at(0.0) + x.at(f64::MAX)) / 2.0, bottom + 36.0), "middle", caption);
}
