//! A suite's report for a terminal.

use unicode_width::UnicodeWidthStr;

use super::notes::{self, Note};
use super::table::{Holds, Line, Table};
use crate::bench::outcome::Outcome;

/// A longer name gets a line of its own, so that it does not push every line's numbers away.
const WIDEST_NAME: usize = 48;

pub(in crate::bench) fn plain_table(outcome: &Outcome) -> String {
    let table = Table::of(outcome);
    let headings = table.headings();
    let all =
        || table.lines.iter().chain(&table.unchanged).map(|line| &line.cells).chain([&headings]);
    let width = |column: usize| {
        all().map(|cells| cells[column].width()).filter(|&width| width <= WIDEST_NAME).max()
    };
    let widths: Vec<_> = (0..headings.len()).filter_map(width).collect();
    let laid_out = |cells: &[String]| {
        let mut line = String::new();
        for ((cell, &width), column) in cells.iter().zip(&widths).zip(&table.columns) {
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            line += &match column.holds {
                Holds::Numbers | Holds::Rates => format!("{padding}{cell}  "),
                _ if line.is_empty() && cell.width() > width => format!("{cell}\n{:width$}  ", ""),
                _ => format!("{cell}{padding}  "),
            };
        }
        line.trim_end().to_owned() + "\n"
    };
    let block =
        |lines: &[Line<'_>]| lines.iter().map(|line| laid_out(&line.cells)).collect::<String>();
    let sentences = |notes: Vec<Note>| {
        notes.iter().map(|note| note.text(str::to_owned) + "\n").collect::<String>()
    };

    let has_gaps = !outcome.has_baseline() && outcome.groups.iter().any(|rows| rows.len() > 1);
    let groups = table.lines.chunk_by(|a, b| !has_gaps || a.row.place.group == b.row.place.group);
    let mut blocks: Vec<_> = groups.map(block).collect();
    if !table.unchanged.is_empty() {
        blocks.push(format!("{} unchanged:\n{}", table.unchanged.len(), block(&table.unchanged)));
    }
    if let Some(first) = blocks.first_mut() {
        first.insert_str(0, &laid_out(&headings));
    }
    let title = notes::title(outcome).map_or(String::new(), |title| title + "\n");
    blocks.insert(0, title + &sentences(notes::leading(outcome)));
    blocks.push(sentences(notes::trailing(outcome)));
    blocks.join("\n")
}
