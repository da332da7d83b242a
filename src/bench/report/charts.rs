//! A suite's charts: for each job, time against size, throughput, the ratios and the distributions.

use std::collections::HashMap;
use std::ptr;

use super::canvas::{Axis, Canvas, WIDTH, shortened};
use super::escape::printable;
use super::table::label;
use super::units::{percent, rate, ratio, rounded, time};
use crate::bench::outcome::{Finding, Outcome, Row};

const TOP: f64 = 48.0;
const BOTTOM_MARGIN: f64 = 52.0;
const ROW_HEIGHT: f64 = 24.0;
const NAME_CHARACTERS: usize = 34;
/// Where the plot lies in a chart that has a row for each benchmark.
const ROW_PIXELS: (f64, f64) = (270.0, WIDTH - 36.0);

pub(in crate::bench) struct Chart {
    /// For a file name. It holds none of a benchmark's own name.
    pub slug: String,
    /// That of its job.
    pub heading: String,
    pub svg: String,
}

#[derive(Clone, Copy)]
struct Shown<'a> {
    row: &'a Row,
    /// The first of its group.
    first: &'a Row,
    /// That of its variant.
    colour: usize,
}

/// Jobs with no variant, input or size share their charts.
pub(super) fn heading_of(row: &Row) -> String {
    let name = &row.place.name;
    let is_alone = name.variant.is_empty() && name.input.is_empty() && name.size.is_none();
    if is_alone { "Benchmarks".into() } else { printable(name.job.as_bytes()) }
}

pub(in crate::bench) fn charts(outcome: &Outcome) -> Vec<Chart> {
    let firsts: HashMap<_, _> = outcome
        .groups
        .iter()
        .flat_map(|rows| rows.iter().map(|row| (ptr::from_ref(row), &rows[0])))
        .collect();
    let mut charts = Vec::new();
    for (number, (job, rows)) in (1..).zip(grouped(outcome.rows(), heading_of)) {
        let variants = grouped(rows.iter().copied(), variant);
        let colours: HashMap<_, _> = variants.iter().map(|(name, _)| name).zip(0..).collect();
        let shown = |&row| Shown {
            row,
            first: firsts[&ptr::from_ref(row)],
            colour: colours[&variant(row)],
        };
        let rows: Vec<_> = rows.iter().map(shown).collect();
        let median = |row: &Row| Some(row.percentile_ns(50.0));
        for (kind, svg) in [
            (
                "sizes",
                against_size(&format!("{job}: median time against size"), &rows, &median, &time),
            ),
            ("throughput", throughput(&job, &rows)),
            ("ratios", ratios(&job, &rows, outcome.limits.common)),
            ("distributions", Some(distributions(&job, &rows))),
        ] {
            charts.extend(svg.map(|svg| Chart {
                slug: format!("{number}-{kind}"),
                heading: job.clone(),
                svg,
            }));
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

/// Of the rows that have the first one's unit: against size if it varies, and else a bar for each.
fn throughput(job: &str, rows: &[Shown<'_>]) -> Option<String> {
    let (_, unit) = rows.iter().find_map(|shown| shown.row.rate())?;
    let value =
        |row: &Row| row.rate().filter(|&(_, own)| own == unit).map(|(per_second, _)| per_second);
    let words = |per_second| rate(per_second, unit);
    if let Some(chart) =
        against_size(&format!("{job}: throughput against size"), rows, &value, &words)
    {
        return Some(chart);
    }
    let bars: Vec<_> = rows.iter().filter_map(|shown| Some((shown, value(shown.row)?))).collect();
    let (longest, left) = (bars.iter().map(|&(_, value)| value).fold(0.0, f64::max), ROW_PIXELS.0);
    let mut canvas =
        Canvas::new(&format!("{job}: throughput"), TOP + ROW_HEIGHT * (bars.len() as f64 + 0.5));
    for (index, (shown, value)) in bars.into_iter().enumerate() {
        let (y, right) =
            (draw_name(&mut canvas, index, &label(shown.row)), left + 400.0 * value / longest);
        canvas.area(
            shown.colour,
            &[(left, y - 7.0), (right, y - 7.0), (right, y + 7.0), (left, y + 7.0)],
        );
        canvas.text((right + 8.0, y), "start", &shortened(&words(value), 24));
    }
    Some(canvas.finish())
}

/// A line for each variant and input.
fn against_size(
    title: &str,
    rows: &[Shown<'_>],
    value: &dyn Fn(&Row) -> Option<f64>,
    words: &dyn Fn(f64) -> String,
) -> Option<String> {
    let variants =
        grouped(rows.iter().map(|shown| shown.row), |row| match &row.place.name.input[..] {
            "" => variant(row),
            input if row.place.name.variant.is_empty() && !row.place.is_baseline => input.into(),
            input => format!("{}/{input}", variant(row)),
        });
    let point = |row: &&Row| Some((row.place.name.size? as f64, value(row)?));
    let points = || variants.iter().flat_map(|(_, rows)| rows).filter_map(point);
    let mut sizes: Vec<_> = points().map(|(size, _)| size).collect();
    sizes.sort_unstable_by(f64::total_cmp);
    sizes.dedup();
    sizes.get(1)?;

    let bottom = TOP + (ROW_HEIGHT * variants.len() as f64).max(300.0);
    let (left, right) = (124.0, WIDTH - 220.0);
    let mut canvas = Canvas::new(title, bottom + BOTTOM_MARGIN);
    let x = Axis::new(sizes.iter().copied(), (left, right));
    let y = Axis::new(points().map(|(_, ns)| ns), (bottom, TOP));
    for tick in y.ticks() {
        canvas.rule("grid", (left, y.at(tick)), (right, y.at(tick)));
        canvas.text((left - 8.0, y.at(tick)), "end", &shortened(&rounded(&words(tick)), 16));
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
        canvas.dot(colour, (right + 26.0, key_y));
        canvas.text((right + 42.0, key_y), "start", &shortened(&printable(name.as_bytes()), 22));
    }
    Some(canvas.finish())
}

fn ratios(job: &str, rows: &[Shown<'_>], common_limit: Option<f64>) -> Option<String> {
    let found = |&Shown { row, colour, .. }: &Shown<'_>| match row.finding {
        Finding::Ratio(ratio, _) => {
            Some((label(row), colour, row.gate.map(|(_, limit)| limit), ratio))
        }
        _ => None,
    };
    let ratios: Vec<_> = rows.iter().filter_map(found).collect();
    ratios.first()?;

    let marks: Vec<_> = [0.0]
        .into_iter()
        .chain(common_limit)
        .chain(ratios.iter().filter_map(|found| found.2))
        .map(|limit| 1.0 + limit)
        .collect();
    let ends = ratios.iter().flat_map(|(.., ratio)| [ratio.low, ratio.value, ratio.high]);
    let x = Axis::new(ends.chain(marks.iter().copied()), ROW_PIXELS);
    let (mut canvas, bottom) =
        with_rows(&format!("{job}: time ratios, with their intervals"), ratios.len());
    let caption = format!("time over that of {} (left is faster)", reference(rows));
    draw_x_axis(&mut canvas, &x, &x.ticks(), bottom, &caption, multiple);
    canvas.rule("mark", (x.at(1.0), TOP), (x.at(1.0), bottom));
    if let Some(limit) = common_limit {
        let at = x.at(1.0 + limit);
        canvas.text(
            (at.min(WIDTH - 50.0), TOP - 8.0),
            "middle",
            &format!("gate: +{}", percent(limit)),
        );
    }
    for (index, (name, colour, limit, ratio)) in ratios.into_iter().enumerate() {
        let y = draw_name(&mut canvas, index, &name);
        if let Some(at) = limit.map(|limit| x.at(1.0 + limit)) {
            canvas.rule("gate", (at, y - ROW_HEIGHT / 2.0), (at, y + ROW_HEIGHT / 2.0));
        }
        canvas.line(colour, &[(x.at(ratio.low), y), (x.at(ratio.high), y)]);
        for end in [ratio.low, ratio.high] {
            canvas.line(colour, &[(x.at(end), y - 5.0), (x.at(end), y + 5.0)]);
        }
        canvas.dot(colour, (x.at(ratio.value), y));
    }
    Some(canvas.finish())
}

fn reference(rows: &[Shown<'_>]) -> String {
    match rows[0].row {
        row if row.place.is_baseline => "the baseline".into(),
        row if row.place.name.variant.is_empty() => "itself".into(),
        row => shortened(&printable(variant(row).as_bytes()), NAME_CHARACTERS),
    }
}

/// Those of a group share one scale, so that a difference shows.
fn distributions(job: &str, rows: &[Shown<'_>]) -> String {
    const BIN_PIXELS: f64 = 2.0;
    const TAIL: f64 = 99.5;
    let relative = |first: &Row, ns: f64| ns / first.percentile_ns(50.0);
    let ends = rows
        .iter()
        .flat_map(|shown| [0.0, TAIL].map(|q| relative(shown.first, shown.row.percentile_ns(q))));
    let x = Axis::new(ends, ROW_PIXELS);
    let (mut canvas, bottom) = with_rows(&format!("{job}: distributions"), rows.len());
    let caption = format!("a sample's time over the median of {}, up to p{TAIL}", reference(rows));
    draw_x_axis(&mut canvas, &x, &x.ticks(), bottom, &caption, multiple);
    for (index, &Shown { row, first, colour }) in rows.iter().enumerate() {
        let base = draw_name(&mut canvas, index, &label(row)) + ROW_HEIGHT / 3.0;
        let times = row.result.sorted().iter().map(|&ns| row.result.per_call(ns as f64));
        let shown = times.take_while(|&ns| ns <= row.percentile_ns(TAIL));
        let bins: Vec<_> =
            shown.map(|ns| (x.at(relative(first, ns)) / BIN_PIXELS) as usize).collect();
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
    rounded(&ratio(tick)) + "x"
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
