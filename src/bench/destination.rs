//! Writes to a path without losing what is there, going by what the path leads to.

use std::fs::{self, File, Metadata, OpenOptions};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Seek};
use std::path::Path;

use super::host;

const MAX_LINKS: usize = 40;

type Fill<'a> = &'a dyn Fn(&File) -> io::Result<()>;

pub(super) fn write(path: &Path, fill: Fill<'_>) -> io::Result<()> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        #[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix names descriptors"))]
        let (Some(directory), Some(name)) = (path.parent(), path.file_name()) else { break };
        let directory = fs::canonicalize(directory)?;
        #[cfg(unix)]
        if let Some(stream) = unix::open_descriptor(&directory, name) {
            return fill(&stream?);
        }
        match fs::read_link(&path) {
            Ok(next) => path = directory.join(next),
            Err(_) => break,
        }
    }
    match OpenOptions::new().append(true).open(&path) {
        Ok(old) => match old.metadata()? {
            metadata if metadata.is_file() => {
                drop(old);
                replace(&path, Some(metadata), fill)
            }
            _ => fill(&old),
        },
        Err(error) if error.kind() == ErrorKind::NotFound => replace(&path, None, fill),
        Err(error) => Err(error),
    }
}

/// The new contents are whole, in a draft, before the old file is touched.
fn replace(path: &Path, old: Option<Metadata>, fill: Fill<'_>) -> io::Result<()> {
    let mut draft_path = path.with_file_name(unique_name());
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    if old.is_some() {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    let mut draft = options.read(true).write(true).create_new(true).open(&draft_path);
    // A file that can be written may lie in a directory that cannot.
    let is_elsewhere = old.is_some()
        && draft.as_ref().is_err_and(|error| {
            matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem)
        });
    if is_elsewhere {
        draft_path = std::env::temp_dir().join(unique_name());
        draft = options.open(&draft_path);
    }
    let mut draft = draft?;
    let rename = || {
        fill(&draft)?;
        let can_stand_in =
            !is_elsewhere && old.map_or(Ok(true), |old| take_on(&draft, path, &old))?;
        draft.sync_all()?;
        if can_stand_in {
            fs::rename(&draft_path, path)?;
        }
        Ok(can_stand_in)
    };
    if !rename().inspect_err(|_: &io::Error| _ = fs::remove_file(&draft_path))? {
        copy_over(&mut draft, path).map_err(|error| {
            io::Error::other(format!("{error}; the new contents are in {}", draft_path.display()))
        })?;
        fs::remove_file(&draft_path)?;
    }
    // Not every system can open or sync a directory, and the file is saved all the same.
    _ = File::open(path.with_file_name(".")).and_then(|directory| directory.sync_all());
    Ok(())
}

/// Gives the draft the old file's owner, permissions, ACL and extended attributes. False if a rename
/// would lose any of those, or the file's other names.
fn take_on(draft: &File, path: &Path, old: &Metadata) -> io::Result<bool> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if old.nlink() > 1 || fchown(draft, Some(old.uid()), Some(old.gid())).is_err() {
            return Ok(false);
        }
    }
    let has_attributes = host::copy_attributes(path, draft);
    draft.set_permissions(old.permissions()).map(|()| has_attributes)
}

fn copy_over(draft: &mut File, path: &Path) -> io::Result<()> {
    let mut file = OpenOptions::new().write(true).open(path)?;
    draft.rewind()?;
    let length = io::copy(draft, &mut file)?;
    file.set_len(length)?;
    file.sync_all()
}

/// Not the tempfile crate's: seeding its generator leaves a block that valgrind calls a leak.
pub(super) fn unique_name() -> String {
    format!(".lime-simd-{:016x}.tmp", RandomState::new().hash_one(()))
}

#[cfg(unix)]
mod unix {
    use std::ffi::OsStr;

    use super::*;

    /// `None` unless the directory, which has no links in it, lists some process's descriptors.
    pub fn open_descriptor(directory: &Path, name: &OsStr) -> Option<io::Result<File>> {
        let number = name.to_str()?.parse().ok()?;
        let is_in_proc = directory.starts_with("/proc") && directory.ends_with("fd");
        let is_ours = fs::canonicalize("/proc/self").is_ok_and(|ours| directory.starts_with(ours));
        if is_in_proc && is_ours || directory == Path::new("/dev/fd") {
            // Opening it anew would give another offset, and the program would write over ours.
            return Some(host::duplicate(number));
        }
        is_in_proc.then(|| OpenOptions::new().append(true).open(directory.join(name)))
    }
}
