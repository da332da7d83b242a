//! Facts that only the host's C library and CPU have.

/// What the process has had of the CPU so far. All 0 where the system does not say.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub cpu_ns: u64,
    pub preemptions: u64,
    pub waits: u64,
}

/// Keeps the CPU from overlapping the work with the reading of the clock, which would hide the
/// work's first and last few nanoseconds.
#[inline(always)]
pub(super) fn finish_instructions() {
    // SAFETY: every x86-64 CPU has it, and it only waits.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        std::arch::x86_64::_mm_lfence();
    }
    // SAFETY: it only waits.
    #[cfg(target_arch = "aarch64")]
    unsafe {
        std::arch::asm!("isb", options(nostack, preserves_flags));
    }
}

/// Gives a file the ACL and the extended attributes of another. False if it cannot.
#[cfg(target_os = "linux")]
pub(super) fn copy_attributes(from: &std::path::Path, to: &std::fs::File) -> bool {
    use std::os::fd::AsRawFd;
    /// The kernel's limit for a value, and for the list of names.
    const LONGEST: usize = 1 << 16;
    let (mut names, mut value, to) = (vec![0_u8; LONGEST], vec![0_u8; LONGEST], to.as_raw_fd());
    let Ok(from) = std::ffi::CString::new(from.as_os_str().as_encoded_bytes()) else {
        return false;
    };
    let are_absent = || {
        let error = std::io::Error::last_os_error();
        matches!(error.raw_os_error(), Some(libc::ENODATA | libc::ENOTSUP))
    };
    // SAFETY: each name ends in a NUL, the file is open, and each call is told its buffer's length.
    unsafe {
        // The new file may have had an ACL from its directory.
        if libc::fremovexattr(to, c"system.posix_acl_access".as_ptr()) != 0 && !are_absent() {
            return false;
        }
        let length = libc::listxattr(from.as_ptr(), names.as_mut_ptr().cast(), LONGEST);
        let Ok(length) = usize::try_from(length) else { return are_absent() };
        names[..length].split_inclusive(|&byte| byte == 0).all(|name| {
            let (name, value) = (name.as_ptr().cast(), value.as_mut_ptr().cast());
            usize::try_from(libc::getxattr(from.as_ptr(), name, value, LONGEST))
                .is_ok_and(|length| libc::fsetxattr(to, name, value, length, 0) == 0)
        })
    }
}

#[cfg(target_vendor = "apple")]
pub(super) fn copy_attributes(from: &std::path::Path, to: &std::fs::File) -> bool {
    use std::os::fd::AsRawFd;
    let wanted = libc::COPYFILE_ACL | libc::COPYFILE_XATTR;
    // SAFETY: both files are open, and the state may be NULL.
    std::fs::File::open(from).is_ok_and(|from| unsafe {
        libc::fcopyfile(from.as_raw_fd(), to.as_raw_fd(), std::ptr::null_mut(), wanted) == 0
    })
}

#[cfg(not(any(target_os = "linux", target_vendor = "apple")))]
pub(super) fn copy_attributes(_: &std::path::Path, _: &std::fs::File) -> bool {
    false
}

#[cfg(unix)]
mod unix {
    use std::ffi::CStr;
    use std::fs::File;
    use std::io;
    use std::os::fd::FromRawFd;

    use super::Usage;

    pub(in crate::bench) fn usage() -> Usage {
        // SAFETY: rusage is integers, so zeros are valid, and they stay should the call fail.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::getrusage(libc::RUSAGE_SELF, &mut usage);
            usage
        };
        let ns =
            |time: libc::timeval| (time.tv_sec as u64 * 1_000_000 + time.tv_usec as u64) * 1000;
        Usage {
            cpu_ns: ns(usage.ru_utime) + ns(usage.ru_stime),
            preemptions: usage.ru_nivcsw as u64,
            waits: usage.ru_nvcsw as u64,
        }
    }

    /// The platform and the machine, as Python's `platform` module words them.
    pub fn platform_and_machine() -> (String, String) {
        // SAFETY: utsname is arrays of characters, so zeros are valid, and they are empty strings
        // should uname fail. It fills each with a C string.
        let [system, release, machine] = unsafe {
            let mut names: libc::utsname = std::mem::zeroed();
            libc::uname(&mut names);
            [names.sysname.as_ptr(), names.release.as_ptr(), names.machine.as_ptr()]
                .map(|name| CStr::from_ptr(name).to_string_lossy().into_owned())
        };
        (format!("{system}-{release}-{machine}"), machine)
    }

    /// All online CPUs, not just this process's share: the load counts them all too.
    pub fn cpu_count() -> Option<usize> {
        // SAFETY: sysconf has no precondition.
        usize::try_from(unsafe { libc::sysconf(libc::_SC_NPROCESSORS_ONLN) }).ok()
    }

    /// A descriptor's twin, which shares its offset. What C holds for stdout is written first.
    pub fn duplicate(descriptor: i32) -> io::Result<File> {
        unsafe extern "C" {
            #[cfg_attr(
                any(target_vendor = "apple", target_os = "freebsd"),
                link_name = "__stdoutp"
            )]
            static stdout: *mut libc::FILE;
        }
        // SAFETY: `stdout` is C's own stream, fcntl takes any number, and its result is ours alone.
        unsafe {
            if descriptor <= libc::STDERR_FILENO {
                libc::fflush(stdout);
            }
            match libc::fcntl(descriptor, libc::F_DUPFD_CLOEXEC, 0) {
                -1 => Err(io::Error::last_os_error()),
                twin => Ok(File::from_raw_fd(twin)),
            }
        }
    }

    pub fn load_average() -> Option<f64> {
        let mut load = 0.0;
        // SAFETY: it is asked for one value, and `load` holds one.
        (unsafe { libc::getloadavg(&mut load, 1) } == 1).then_some(load)
    }
}

#[cfg(not(unix))]
mod other {
    use std::env::consts::{ARCH, OS};

    pub(in crate::bench) fn usage() -> super::Usage {
        super::Usage::default()
    }

    pub fn platform_and_machine() -> (String, String) {
        (format!("{OS}-{ARCH}"), ARCH.into())
    }

    pub fn cpu_count() -> Option<usize> {
        std::thread::available_parallelism().ok().map(usize::from)
    }

    pub fn load_average() -> Option<f64> {
        None
    }
}

#[cfg(not(unix))]
pub(super) use other::*;
#[cfg(unix)]
pub(super) use unix::*;
