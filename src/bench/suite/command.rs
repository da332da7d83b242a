//! From a command line to reports and an exit status.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;

use super::arguments::{Arguments, HELP, NO_GATE, Output};
use super::{Suite, runner, system, worker};
use crate::bench::file::{load, write_file};
use crate::bench::format;
use crate::bench::json::bad_format;
use crate::bench::outcome::{FullName, Outcome};
use crate::bench::report::{self, printable};
use crate::error::{Error, Result};

const TROUBLE: u8 = 2;

pub(super) fn main(suite: &mut Suite<'_>, words: Vec<OsString>) -> u8 {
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
    let _held = system::HeldSignals::broken_pipe();
    system::flush_c_streams();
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
            runner::run(&suite.listings, arguments.title.clone().or(suite.title.take()), arguments)?
        }
    };
    if arguments.wants_list {
        return list(
            outcome.rows().filter(|row| !row.place.is_baseline).map(|row| &row.place.name),
            arguments,
        );
    }

    // One output that cannot be written must not cost the others. Standard output may block, so it is last.
    let mut status = outcome.exit_status();
    let (printed, files): (Vec<_>, Vec<_>) =
        arguments.outputs.iter().partition(|(_, path)| is_standard_output(path));
    for (output, path) in files.iter().chain(&printed) {
        status = write(&outcome, *output, path).map_or_else(complain, |()| status);
    }
    if printed.is_empty() {
        status = print(&report::plain_table(&outcome)).map_or_else(complain, |()| status);
    }
    Ok(status)
}

/// Also checks that each limit names a benchmark, since one that is misspelt would do nothing.
fn selected<'a>(
    names: impl Iterator<Item = &'a FullName>,
    arguments: &Arguments,
) -> Result<Vec<String>> {
    let all: Vec<_> = names.collect();
    let is_unknown = |&named: &&String| all.iter().all(|name| name.to_string() != *named);
    if let Some(name) = arguments.limits.by_name.keys().find(is_unknown) {
        return Err(Error::invalid(format!(
            "--fail-above names '{name}', which is no benchmark; see --list"
        )));
    }
    let names: Vec<_> =
        all.into_iter().filter(|name| arguments.selects(name)).map(ToString::to_string).collect();
    match &arguments.filters[..] {
        _ if !names.is_empty() => Ok(names),
        _ if !arguments.excluded.is_empty() => Err(Error::invalid("no benchmark is left to run")),
        [] => Err(Error::invalid("there are no benchmarks")),
        filters => {
            Err(Error::invalid(format!("no benchmark's name fits '{}'", filters.join("' or '"))))
        }
    }
}

fn list<'a>(names: impl Iterator<Item = &'a FullName>, arguments: &Arguments) -> Result<u8> {
    let line = |name: &String| printable(name.as_bytes()) + "\n";
    print(&selected(names, arguments)?.iter().map(line).collect::<String>()).map(|()| 0)
}

/// A filter keeps whole groups, since a ratio needs both its sides.
fn saved_outcome(path: &Path, arguments: &Arguments) -> Result<Outcome> {
    let results = Some(load(path)?)
        .filter(|results| !results.is_empty())
        .ok_or_else(|| bad_format("there are no results".into()));
    let mut outcome =
        results
            .and_then(|results| Outcome::new(results, arguments.limits.clone()))
            .map_err(|error| error.within(format_args!("cannot load {}", path.display())))?;
    outcome.run.title = arguments.title.clone().or(outcome.run.title);
    if arguments.refines_gate() && outcome.limits.common.is_none() {
        return Err(Error::invalid(NO_GATE));
    }
    let broken = outcome.run.broken_new.iter().map(|broken| &broken.name);
    selected(outcome.rows().map(|row| &row.place.name).chain(broken), arguments)?;
    for broken in [&mut outcome.run.broken_new, &mut outcome.run.broken_baseline] {
        broken.retain(|broken| arguments.selects(&broken.name));
    }
    outcome.groups.retain(|rows| rows.iter().any(|row| arguments.selects(&row.place.name)));
    if arguments.limits.common.is_some() && !outcome.has_baseline() {
        return Err(Error::invalid("nothing to compare: that run had no baseline"));
    }
    Ok(outcome)
}

fn write(outcome: &Outcome, output: Output, path: &Path) -> Result<()> {
    match output {
        Output::Markdown => write_text(path, &report::markdown(outcome)),
        Output::ActionJson => write_text(path, &report::action_json(outcome)),
        Output::Samples if outcome.groups.is_empty() => {
            Err(Error::invalid("there are no samples to save"))
        }
        Output::Samples => {
            let results = outcome.results()?;
            write_to(path, &|out| format::write(&results.iter().collect::<Vec<_>>(), out))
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
    match contents(&mut out).and_then(|()| out.flush()) {
        // A reader that has seen enough changes no verdict.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::from(error).within("cannot print"))
        }
        _ => Ok(()),
    }
}
