//! What worker processes need of the system that the standard library lacks.

use std::fs::File;
use std::io;
#[cfg(unix)]
use std::os::fd::{AsFd, AsRawFd};
#[cfg(windows)]
use std::os::windows::io::{AsHandle, AsRawHandle, RawHandle};
use std::process::ChildStdout;
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

#[cfg(target_os = "linux")]
pub(super) use linux::*;
#[cfg(not(target_os = "linux"))]
pub(super) use other::*;

static INTERRUPT: AtomicI32 = AtomicI32::new(0);

pub(super) fn is_interrupted() -> bool {
    INTERRUPT.load(Relaxed) != 0
}

/// The signals whose default action is put off while this lives. Dropping it delivers an interrupt.
pub(super) struct HeldSignals(Vec<libc::c_int>);

impl HeldSignals {
    /// Each only sets a flag, so that fixtures can be ended first.
    pub fn interrupts() -> Self {
        extern "C" fn note(signal: libc::c_int) {
            INTERRUPT.store(signal, Relaxed);
        }
        let signals = [
            libc::SIGINT,
            libc::SIGTERM,
            #[cfg(unix)]
            libc::SIGHUP,
        ];
        Self::new(&signals, note as extern "C" fn(_) as libc::sighandler_t)
    }

    /// Writing to a closed pipe gives an error instead.
    pub fn broken_pipe() -> Self {
        Self::new(
            &[
                #[cfg(unix)]
                libc::SIGPIPE,
            ],
            libc::SIG_IGN,
        )
    }

    fn new(signals: &[libc::c_int], handler: libc::sighandler_t) -> Self {
        // SAFETY: the handler only stores to an atomic. One that the program set is put back at once.
        let replace = |&signal: &libc::c_int| unsafe {
            match libc::signal(signal, handler) {
                libc::SIG_DFL => return Some(signal),
                own => libc::signal(signal, own),
            };
            None
        };
        Self(signals.iter().filter_map(replace).collect())
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        // SAFETY: each gets its default action back, and `raise` takes any number.
        unsafe {
            self.0.iter().for_each(|&signal| _ = libc::signal(signal, libc::SIG_DFL));
            if is_interrupted() {
                libc::raise(INTERRUPT.swap(0, Relaxed));
            }
        }
    }
}

/// Puts what C code has printed ahead of what we print.
pub(super) fn flush_c_streams() {
    // SAFETY: NULL stands for all streams.
    unsafe { libc::fflush(std::ptr::null_mut()) };
}

/// Gives standard input and output to the caller alone. The rest of the program, and any that it
/// starts, then reads nothing and prints to nowhere, or to standard error if output is shown.
pub(super) fn take_standard_streams(shows_output: bool) -> io::Result<(File, File)> {
    flush_c_streams();
    #[cfg(unix)]
    let (null, input, output) = (
        c"/dev/null",
        io::stdin().as_fd().try_clone_to_owned()?,
        io::stdout().as_fd().try_clone_to_owned()?,
    );
    #[cfg(windows)]
    let (null, input, output) = (
        c"NUL",
        io::stdin().as_handle().try_clone_to_owned()?,
        io::stdout().as_handle().try_clone_to_owned()?,
    );
    // SAFETY: the name is a C string, and the three standard descriptors stay open.
    unsafe {
        let null = libc::open(null.as_ptr(), libc::O_RDWR);
        let sink = if shows_output { 2 } else { null };
        if libc::dup2(null, 0) < 0 || libc::dup2(sink, 1) < 0 || libc::dup2(sink, 2) < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok((input.into(), output.into()))
}

/// True once a read would not block, and false if that may take longer.
#[cfg(unix)]
pub(super) fn wait_until_readable(pipe: &ChildStdout, most: Duration) -> bool {
    let mut wanted = libc::pollfd { fd: pipe.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    // SAFETY: it is given one entry, and told so.
    unsafe { libc::poll(&mut wanted, 1, most.as_millis() as libc::c_int) > 0 }
}

/// Windows cannot wait on a plain pipe for a limited time, so this keeps looking.
#[cfg(windows)]
pub(super) fn wait_until_readable(pipe: &ChildStdout, most: Duration) -> bool {
    unsafe extern "system" {
        fn PeekNamedPipe(
            pipe: RawHandle,
            buffer: *mut u8,
            size: u32,
            read: *mut u32,
            available: *mut u32,
            left: *mut u32,
        ) -> i32;
    }
    let (start, none, mut available) = (std::time::Instant::now(), std::ptr::null_mut(), 0);
    while start.elapsed() < most {
        // SAFETY: the pipe is open, and only the count is asked for.
        let is_open = unsafe {
            PeekNamedPipe(pipe.as_raw_handle(), none, 0, none.cast(), &mut available, none.cast())
        };
        if is_open == 0 || available > 0 {
            return true;
        }
        std::thread::yield_now();
    }
    false
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command};

    /// Gives the process a group to be killed by, and has it killed if we die first.
    pub fn tie_to_us(command: &mut Command) {
        let die_with_parent = || {
            // SAFETY: it takes two integers.
            unsafe { libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL) };
            Ok(())
        };
        // SAFETY: a bare system call may be made between fork and exec.
        unsafe { command.process_group(0).pre_exec(die_with_parent) };
    }

    pub fn kill_with_children(child: &mut Child) {
        // SAFETY: it takes two integers. A group's number is not reused while it has a member.
        unsafe { libc::killpg(child.id() as libc::pid_t, libc::SIGKILL) };
        _ = child.kill();
    }

    pub fn current_cpu() -> Option<usize> {
        // SAFETY: it has no precondition.
        usize::try_from(unsafe { libc::sched_getcpu() }).ok()
    }

    /// Moves this thread without pinning it, so that work with threads of its own keeps every CPU.
    pub fn move_to_cpu(cpu: usize) {
        const SIZE: usize = size_of::<libc::cpu_set_t>();
        if current_cpu() == Some(cpu) || cpu >= 8 * SIZE {
            return;
        }
        // SAFETY: zeros are an empty set, `cpu` is within it, and each call is told its size.
        unsafe {
            let [mut allowed, mut only]: [libc::cpu_set_t; 2] = std::mem::zeroed();
            libc::CPU_SET(cpu, &mut only);
            if libc::sched_getaffinity(0, SIZE, &mut allowed) == 0 && libc::CPU_ISSET(cpu, &allowed)
            {
                libc::sched_setaffinity(0, SIZE, &only);
                libc::sched_setaffinity(0, SIZE, &allowed);
            }
        }
    }
}

/// Here a worker stays in our group, so that the terminal's interrupt reaches it.
#[cfg(not(target_os = "linux"))]
mod other {
    use std::process::{Child, Command};

    pub fn tie_to_us(_: &mut Command) {}

    pub fn kill_with_children(child: &mut Child) {
        _ = child.kill();
    }

    pub fn current_cpu() -> Option<usize> {
        None
    }

    pub fn move_to_cpu(_: usize) {}
}
