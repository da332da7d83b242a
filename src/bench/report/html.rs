//! One page that needs no other file, and has no script.

use super::charts::Chart;
use super::escape::in_html;
use super::table::{Table, notes};
use crate::bench::suite::Outcome;

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Benchmarks</title>
<style>
:root { color-scheme: light dark; --paper: #fff; --ink: #1f2328; --rule: #d1d9e0; --good: #1a7f37; --bad: #cf222e }
@media (prefers-color-scheme: dark) {
  :root { --paper: #0d1117; --ink: #e6edf3; --rule: #3d444d; --good: #3fb950; --bad: #ff7b72 }
}
body { background: var(--paper); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
div { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
tbody { border-top: 1px solid var(--rule) }
th, td { padding: .15rem .6rem; text-align: left; white-space: nowrap }
.number { text-align: right }
.good { color: var(--good) }
.bad { color: var(--bad) }
svg { display: block; max-width: 100%; height: auto; margin: 2rem 0 }
</style>
<h1>Benchmarks</h1>
"#;

pub(in crate::bench) fn html(outcome: &Outcome, charts: &[Chart]) -> String {
    let table = Table::of(outcome);
    let line = |tag: &str, cells: &[String]| {
        let cell = |(column, text): (usize, &String)| {
            let class = match text.as_str() {
                _ if column == 0 => "",
                _ if table.is_numeric[column] => " class=\"number\"",
                "faster" | "passed" => " class=\"good\"",
                "slower" | "FAILED" | "NOT JUDGED" => " class=\"bad\"",
                _ => "",
            };
            format!("<{tag}{class}>{}</{tag}>", in_html(text))
        };
        format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
    };
    let mut page = format!("{HEAD}<div><table>\n<thead>{}</thead>\n", line("th", &table.headings));
    for rows in &table.groups {
        page += &format!(
            "<tbody>\n{}</tbody>\n",
            rows.iter().map(|row| line("td", row)).collect::<String>()
        );
    }
    page += "</table></div>\n";
    for note in notes(outcome) {
        page +=
            &format!("<p>{}</p>\n", note.text(|name| format!("<code>{}</code>", in_html(name))));
    }
    charts.iter().fold(page, |page, chart| page + &chart.svg) + "</html>\n"
}
