//! Sees whether two builds run one shared library, though each has its own. Only Linux tells.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::build::Build;
use crate::error::{Error, Result};

/// They can lead a program away from the library that it was built to find.
const LOADER_VARIABLES: [&str; 2] = ["LD_LIBRARY_PATH", "LD_PRELOAD"];

struct Seen {
    directory: PathBuf,
    loaded: BTreeSet<PathBuf>,
    /// What it loads when the loader is left alone.
    preferred: BTreeSet<PathBuf>,
}

pub(super) fn check(builds: [&Build<'_>; 2]) -> Result<()> {
    let [Some(ours), Some(theirs)] = builds.map(Seen::of) else { return Ok(()) };
    for library in ours.loaded.intersection(&theirs.loaded) {
        let own = [ours.own_copies(library, &theirs), theirs.own_copies(library, &ours)];
        for (side, copies) in own.iter().enumerate() {
            let is_harmless = copies.iter().any(|copy| {
                own[1 - side].iter().chain([library]).any(|other| is_same(copy, other))
            });
            if let Some(copy) = copies.first().filter(|_| !is_harmless) {
                let (title, library, copy) =
                    (builds[side].program.title, library.display(), copy.display());
                return Err(Error::invalid(format!(
                    "could not be judged: both builds run {library}, though {title} has its own {copy}; \
                     link each with -Wl,-rpath,'$ORIGIN' or statically, and check LD_LIBRARY_PATH"
                )));
            }
        }
    }
    Ok(())
}

impl Seen {
    fn of(build: &Build<'_>) -> Option<Self> {
        let directory =
            fs::read_link(format!("/proc/{}/exe", build.worker.id())).ok()?.parent()?.into();
        let is_led = LOADER_VARIABLES.iter().any(|name| std::env::var_os(name).is_some());
        let left_alone =
            is_led.then(|| build.program.start_without(&LOADER_VARIABLES).ok()).flatten();
        Some(Self {
            directory,
            loaded: loaded_by(build),
            preferred: left_alone.as_ref().map(loaded_by).unwrap_or_default(),
        })
    }

    /// Those that it prefers, those beside it, and those that lie from it as `library` does from the
    /// other build.
    fn own_copies(&self, library: &Path, other: &Self) -> Vec<PathBuf> {
        let mirrored = other.directory.ancestors().zip(self.directory.ancestors()).find_map(
            |(theirs, ours)| Some(ours.join(library.parent()?.strip_prefix(theirs).ok()?)),
        );
        let directories = [&self.directory]
            .into_iter()
            .chain(&mirrored)
            .filter_map(|directory| fs::read_dir(directory).ok());
        let files = directories.flatten().filter_map(|entry| Some(entry.ok()?.path()));
        self.preferred
            .iter()
            .cloned()
            .chain(files)
            .filter(|file| stem(file) == stem(library) && file.is_file())
            .collect()
    }
}

fn loaded_by(build: &Build<'_>) -> BTreeSet<PathBuf> {
    let maps = fs::read(format!("/proc/{}/maps", build.worker.id())).unwrap_or_default();
    let path_in = |line: &str| Some(PathBuf::from(&line[line.find('/')?..]));
    String::from_utf8_lossy(&maps)
        .lines()
        .filter_map(path_in)
        .filter(|path| stem(path).is_some())
        .collect()
}

/// `libz` for `libz.so` and `libz.so.1.3`.
fn stem(path: &Path) -> Option<&str> {
    let (stem, version) = path.file_name()?.to_str()?.rsplit_once(".so")?;
    version.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit()).then_some(stem)
}

fn is_same(a: &Path, b: &Path) -> bool {
    a == b || matches!((fs::read(a), fs::read(b)), (Ok(a), Ok(b)) if a == b)
}
