//! Samples groups of benchmarks in one fresh process after another.

use std::collections::HashMap;

use super::arguments::Arguments;
use super::build::{BASELINE, Build, OURS, Program, Scratch};
use super::group::{Group, Member, Trouble};
use super::progress::Progress;
use super::protocol::Listing;
use super::{libraries, system};
use crate::bench::outcome::{Broken, Outcome, Run};
use crate::error::{Error, Result};

pub(super) fn run(
    listings: &[Listing],
    title: Option<String>,
    arguments: &Arguments,
) -> Result<Outcome> {
    let _held = system::HeldSignals::interrupts();
    let (own_path, scratch) = (std::env::current_exe()?, Scratch::new()?);
    let ours = Program { path: &own_path, title: "this build", arguments, scratch: &scratch.0 };
    let baseline =
        arguments.baseline.as_ref().map(|path| (path, format!("the baseline {}", path.display())));
    let baseline = baseline.as_ref().map(|(path, title)| Program { path, title, ..ours });
    let start_builds =
        || [ours].into_iter().chain(baseline).map(Program::start).collect::<Result<Vec<_>>>();

    let selected = |listings: &[Listing]| -> Vec<Listing> {
        listings.iter().filter(|listing| arguments.selects(&listing.name)).cloned().collect()
    };
    let (mut builds, mut run) = (start_builds()?, Run { title, ..Run::default() });
    let members = match &builds[..] {
        [ours, theirs] => {
            libraries::check([ours, theirs])?;
            with_baseline(selected(listings), selected(&theirs.listings), &mut run)?
        }
        _ => by_job_and_size(selected(listings)),
    };
    let mut groups: Vec<_> =
        members.into_iter().map(|members| Group::new(members, arguments)).collect();

    let progress = Progress::new();
    for process in 1.. {
        let open: Vec<_> = groups.iter_mut().filter(|group| !group.is_done()).collect();
        let count = open.len();
        if count == 0 {
            break;
        } else if process > 1 {
            builds.clear();
            builds = start_builds()?;
        }
        for (position, group) in open.into_iter().enumerate() {
            progress.show(process, group.least_processes(), position, count);
            sample(group, &mut builds, &mut run)?;
        }
    }

    let mut results = Vec::new();
    for (index, group) in groups.into_iter().enumerate() {
        group.finish(index, &mut results)?;
    }
    Ok(Outcome { run, ..Outcome::new(results, arguments.limits.clone())? })
}

/// A benchmark that cannot be run costs only its own row.
fn sample(group: &mut Group<'_>, builds: &mut [Build<'_>], run: &mut Run) -> Result<()> {
    let sampled = group.sample(builds);
    if system::is_interrupted() {
        return Err(Error::invalid("interrupted"));
    }
    let Some(Trouble { side, error }) = sampled? else { return Ok(()) };
    let Member { build, listing } = group.start_again_without(side);
    let broken = if build == OURS { &mut run.broken_new } else { &mut run.broken_baseline };
    broken.push(Broken { name: listing.name, cause: error.to_string() });
    builds[build] = builds[build].program.start()?;
    Ok(())
}

fn by_job_and_size(listings: Vec<Listing>) -> Vec<Vec<Member>> {
    let (mut groups, mut indices) = (Vec::<Vec<_>>::new(), HashMap::new());
    for listing in listings {
        let key = (listing.name.job.clone(), listing.name.input.clone(), listing.name.size);
        let index = *indices.entry(key).or_insert(groups.len());
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(Member { build: OURS, listing });
    }
    groups
}

fn with_baseline(
    ours: Vec<Listing>,
    theirs: Vec<Listing>,
    run: &mut Run,
) -> Result<Vec<Vec<Member>>> {
    let mut left: HashMap<_, _> = theirs.iter().map(|listing| (&listing.name, listing)).collect();
    let mut groups = Vec::new();
    for listing in ours {
        match left.remove(&listing.name) {
            Some(old) => groups.push(vec![
                Member { build: BASELINE, listing: old.clone() },
                Member { build: OURS, listing },
            ]),
            // It has no ratio, but must not crash.
            None => {
                run.only_new.push(listing.name.to_string());
                groups.push(vec![Member { build: OURS, listing }]);
            }
        }
    }
    let only_old = theirs.iter().filter(|listing| left.contains_key(&listing.name));
    run.only_baseline = only_old.map(|listing| listing.name.to_string()).collect();
    if groups.len() == run.only_new.len() {
        return Err(Error::invalid(
            "nothing to compare: the baseline has none of these benchmarks",
        ));
    }
    Ok(groups)
}
