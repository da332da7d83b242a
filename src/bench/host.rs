//! Facts that only the host's C library has.

#[cfg(unix)]
mod unix {
    use std::ffi::CStr;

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

    pub fn load_average() -> Option<f64> {
        let mut load = 0.0;
        // SAFETY: it is asked for one value, and `load` holds one.
        (unsafe { libc::getloadavg(&mut load, 1) } == 1).then_some(load)
    }
}

#[cfg(not(unix))]
mod other {
    use std::env::consts::{ARCH, OS};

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
