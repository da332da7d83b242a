//! One page that needs no other file, and has no script.

use super::charts::{Chart, heading_of};
use super::escape::in_html;
use super::notes::{Note, leading, title, trailing};
use super::table::{Column, Holds, Line, Table};
use crate::bench::outcome::Outcome;

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark; --paper: #fff; --ink: #1f2328; --rule: #d1d9e0; --good: #1a7f37; --bad: #cf222e }
@media (prefers-color-scheme: dark) {
  :root { --paper: #0d1117; --ink: #e6edf3; --rule: #3d444d; --good: #3fb950; --bad: #ff7b72 }
}
body { background: var(--paper); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; max-width: 76rem; margin: 2rem auto; padding: 0 1rem }
div { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
tbody { border-top: 1px solid var(--rule) }
th, td { padding: .15rem .6rem; text-align: left; white-space: nowrap }
.name { white-space: normal; overflow-wrap: anywhere; min-width: 9rem; max-width: 22rem }
h1, h2, p { overflow-wrap: anywhere }
h1 + p { font-size: 1.25rem; font-weight: 600 }
summary { cursor: pointer; margin: .75rem 0 }
.number { text-align: right }
.good { color: var(--good) }
.bad { color: var(--bad) }
svg { display: block; max-width: 100%; height: auto; margin: 2rem 0 }
</style>
"#;

/// Against a baseline, one table comes first. Otherwise each job has its own, under its first chart.
pub(in crate::bench) fn html(outcome: &Outcome, charts: &[Chart]) -> String {
    let (table, title) =
        (Table::of(outcome), in_html(&title(outcome).unwrap_or("Benchmarks".into())));
    let mut page = format!(
        "{HEAD}<title>{title}</title>\n<h1>{title}</h1>\n{}",
        paragraphs(&leading(outcome))
    );
    let has_baseline = outcome.has_baseline();
    if has_baseline {
        page += &laid_out(&table, table.lines.iter(), |_| 0);
    }
    if !table.unchanged.is_empty() {
        let (count, rows) =
            (table.unchanged.len(), laid_out(&table, table.unchanged.iter(), |_| 0));
        page += &format!("<details><summary>{count} unchanged</summary>\n{rows}</details>\n");
    }
    for charts in charts.chunk_by(|a, b| a.heading == b.heading) {
        let heading = &charts[0].heading;
        page += &format!("<h2>{}</h2>\n", in_html(heading));
        let lines =
            table.lines.iter().filter(|line| !has_baseline && heading_of(line.row) == *heading);
        page += &charts[0].svg;
        page += &laid_out(&table, lines, |line| line.row.place.group);
        page.extend(charts[1..].iter().map(|chart| chart.svg.as_str()));
    }
    page + &paragraphs(&trailing(outcome)) + "</html>\n"
}

fn paragraphs(notes: &[Note]) -> String {
    let as_code = |name: &str| format!("<code>{}</code>", in_html(name));
    notes.iter().map(|note| format!("<p>{}</p>\n", note.text(as_code))).collect()
}

/// A rule parts the lines of one group from the next.
fn laid_out<'a>(
    table: &Table<'_>,
    lines: impl Iterator<Item = &'a Line<'a>>,
    group: fn(&Line<'_>) -> usize,
) -> String {
    let row = |tag: &str, cells: &[String]| {
        let cell = |(text, column): (&String, &Column)| {
            let class = match (column.holds, text.as_str()) {
                (Holds::Names, _) => "name",
                (Holds::Numbers | Holds::Rates, _) => "number",
                (_, "faster" | "passed" | "passed, faster") => "good",
                (_, "slower" | "FAILED" | "NOT JUDGED") => "bad",
                _ => "plain",
            };
            format!("<{tag} class=\"{class}\">{}</{tag}>", in_html(text))
        };
        format!("<tr>{}</tr>\n", cells.iter().zip(&table.columns).map(cell).collect::<String>())
    };
    let body = |lines: &[&Line<'_>]| {
        format!(
            "<tbody>\n{}</tbody>\n",
            lines.iter().map(|line| row("td", &line.cells)).collect::<String>()
        )
    };
    match lines
        .collect::<Vec<_>>()
        .chunk_by(|a, b| group(a) == group(b))
        .map(body)
        .collect::<String>()
    {
        none if none.is_empty() => none,
        bodies => format!(
            "<div><table>\n<thead>{}</thead>\n{bodies}</table></div>\n",
            row("th", &table.headings())
        ),
    }
}
