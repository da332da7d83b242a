//! From a command line to reports and an exit status.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use super::arguments::{Arguments, HELP, Output};
use super::{Outcome, Suite, runner, system, worker};
use crate::bench::file::{load, write_file};
use crate::bench::format;
use crate::bench::report::{self, printable};
use crate::error::{Error, Result};

const TROUBLE: u8 = 2;

pub(super) fn main(suite: &mut Suite<'_>, words: Vec<OsString>) -> u8 {
    system::flush_c_streams();
    let program = words.first().map_or("suite".into(), |word| printable(word.as_encoded_bytes()));
    let arguments =
        Arguments::parse(words).map_err(|error| Error::invalid(format!("{error}; try --help")));
    arguments.and_then(|arguments| obey(suite, &program, &arguments)).unwrap_or_else(complain)
}

fn complain(error: Error) -> u8 {
    _ = writeln!(io::stderr(), "error: {}", printable(error.message().as_bytes()));
    TROUBLE
}

fn obey(suite: &mut Suite<'_>, program: &str, arguments: &Arguments) -> Result<u8> {
    if let Some(version) = arguments.as_worker {
        worker::serve(suite, version, arguments.shows_output)?;
        return Ok(0);
    }
    if arguments.wants_help {
        return print(&format!("usage: {program} {HELP}")).map(|()| 0);
    }
    if let Some(error) = suite.failure.take() {
        return Err(error.within("a benchmark could not be added"));
    }
    let outcome = match &arguments.load {
        Some(path) => saved_outcome(path, arguments)?,
        None if arguments.wants_list => {
            return list(suite.listings.iter().map(|l| &l.name), arguments);
        }
        None => {
            selected(suite.listings.iter().map(|listing| &listing.name), arguments)?;
            runner::run(&suite.listings, arguments)?
        }
    };
    if arguments.wants_list {
        return list(
            outcome.rows().filter(|row| !row.place.is_baseline).map(|row| &row.place.name),
            arguments,
        );
    }

    // One output that cannot be written must not cost the others.
    let mut status = outcome.exit_status();
    if !arguments.outputs.iter().any(|(_, path)| is_standard_output(path)) {
        status = print(&report::plain_table(&outcome)).map_or_else(complain, |()| status);
    }
    for (output, path) in &arguments.outputs {
        status = write(&outcome, *output, path).map_or_else(complain, |()| status);
    }
    Ok(status)
}

fn selected<'a>(
    names: impl Iterator<Item = &'a super::Name>,
    arguments: &Arguments,
) -> Result<Vec<String>> {
    let names: Vec<_> =
        names.filter(|name| arguments.selects(name)).map(ToString::to_string).collect();
    match &arguments.filters[..] {
        _ if !names.is_empty() => Ok(names),
        [] => Err(Error::invalid("there are no benchmarks")),
        filters => Err(Error::invalid(format!(
            "no benchmark's name contains '{}'",
            filters.join("' or '")
        ))),
    }
}

fn list<'a>(names: impl Iterator<Item = &'a super::Name>, arguments: &Arguments) -> Result<u8> {
    let line = |name: &String| printable(name.as_bytes()) + "\n";
    print(&selected(names, arguments)?.iter().map(line).collect::<String>()).map(|()| 0)
}

/// A filter keeps whole groups, since a ratio needs both its sides.
fn saved_outcome(path: &Path, arguments: &Arguments) -> Result<Outcome> {
    let mut outcome = Outcome::new(load(path)?, arguments.fail_above)
        .map_err(|error| error.within(format_args!("cannot load {}", path.display())))?;
    selected(outcome.rows().map(|row| &row.place.name), arguments)?;
    outcome.groups.retain(|rows| rows.iter().any(|row| arguments.selects(&row.place.name)));
    if arguments.fail_above.is_some() && !outcome.has_baseline() {
        return Err(Error::invalid("nothing to compare: that run had no baseline"));
    }
    Ok(outcome)
}

fn write(outcome: &Outcome, output: Output, path: &Path) -> Result<()> {
    match output {
        Output::Markdown => write_text(path, &report::markdown(outcome)),
        Output::ActionJson => write_text(path, &report::action_json(outcome)),
        Output::Samples => {
            let results: Vec<_> = outcome.rows().map(|row| &row.result).collect();
            write_to(path, &|out| format::write(&results, out))
        }
        Output::Html => {
            let charts = report::charts(outcome);
            write_text(path, &report::html(outcome, &charts))?;
            for chart in charts.iter().filter(|_| path.is_file()) {
                let mut name = path.file_stem().unwrap_or_default().to_owned();
                name.push(format!("-{}.svg", chart.slug));
                write_text(&path.with_file_name(name), &chart.svg)?;
            }
            Ok(())
        }
    }
}

fn is_standard_output(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn print(text: &str) -> Result<()> {
    write_text(Path::new("-"), text)
}

fn write_text(path: &Path, text: &str) -> Result<()> {
    write_to(path, &|out| out.write_all(text.as_bytes()))
}

fn write_to(path: &Path, contents: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if !is_standard_output(path) {
        return write_file(path, contents);
    }
    let mut out = io::stdout().lock();
    let printed = contents(&mut out).and_then(|()| out.flush());
    printed.map_err(|error| Error::from(error).within("cannot print"))
}
