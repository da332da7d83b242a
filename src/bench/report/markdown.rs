//! A suite's report for a pull request.

use super::escape::in_markdown;
use super::notes::{leading, title, trailing};
use super::table::{Column, Holds, Line, Table};
use crate::bench::outcome::Outcome;

pub(in crate::bench) fn markdown(outcome: &Outcome) -> String {
    let table = Table::of(outcome);
    let mut blocks: Vec<_> = leading(outcome).iter().map(|note| note.text(in_markdown)).collect();
    blocks[0] = format!("**{}**", blocks[0]);
    blocks.splice(..0, title(outcome).map(|title| format!("### {}", as_heading(title))));
    if !table.lines.is_empty() {
        blocks.push(laid_out(&table, &table.lines));
    }
    if !table.unchanged.is_empty() {
        let (count, rows) = (table.unchanged.len(), laid_out(&table, &table.unchanged));
        blocks
            .push(format!("<details><summary>{count} unchanged</summary>\n\n{rows}\n\n</details>"));
    }
    blocks.extend(trailing(outcome).iter().map(|note| note.text(in_markdown)));
    blocks.join("\n\n") + "\n"
}

/// Mere words can be nothing else, and read better than code.
fn as_heading(title: String) -> String {
    if title.chars().all(|c| c.is_alphanumeric() || " ,".contains(c)) {
        title
    } else {
        in_markdown(&title)
    }
}

fn laid_out(table: &Table<'_>, lines: &[Line<'_>]) -> String {
    let rule = |column: &Column| {
        if matches!(column.holds, Holds::Numbers | Holds::Rates) { "---:" } else { "---" }.into()
    };
    let escaped = |(cell, column): (&String, &Column)| match column.holds {
        Holds::Names | Holds::Rates => in_markdown(cell),
        _ => cell.clone(),
    };
    let body =
        lines.iter().map(|line| line.cells.iter().zip(&table.columns).map(escaped).collect());
    let rows = [table.headings(), table.columns.iter().map(rule).collect()].into_iter().chain(body);
    rows.map(|cells| format!("| {} |", cells.join(" | "))).collect::<Vec<_>>().join("\n")
}
