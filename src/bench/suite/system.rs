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
pub(super) struct HeldSignals(Vec<(libc::c_int, Action)>);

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
        let hold = |&signal: &libc::c_int| Some((signal, replace_default(signal, handler)?));
        Self(signals.iter().filter_map(hold).collect())
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        // SAFETY: each signal gets back the action that it had, and `raise` takes any number.
        unsafe {
            for (signal, action) in &self.0 {
                #[cfg(unix)]
                libc::sigaction(*signal, action, std::ptr::null_mut());
                #[cfg(windows)]
                libc::signal(*signal, *action);
            }
            if is_interrupted() {
                libc::raise(INTERRUPT.swap(0, Relaxed));
            }
        }
    }
}

#[cfg(unix)]
type Action = libc::sigaction;
#[cfg(windows)]
type Action = libc::sighandler_t;

/// Gives the action that it has replaced. A handler that the program has set is only read, since
/// `signal` would put it back without its flags and its mask.
#[cfg(unix)]
fn replace_default(signal: libc::c_int, handler: libc::sighandler_t) -> Option<Action> {
    // SAFETY: zeros are a valid action, and our handler only stores to an atomic.
    unsafe {
        let mut action: Action = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        (action.sa_sigaction == libc::SIG_DFL).then(|| libc::signal(signal, handler))?;
        Some(action)
    }
}

/// Windows can read a handler only by replacing it, but has no flags or mask to lose.
#[cfg(windows)]
fn replace_default(signal: libc::c_int, handler: libc::sighandler_t) -> Option<Action> {
    // SAFETY: our handler only stores to an atomic. One that the program set is put back at once.
    unsafe {
        match libc::signal(signal, handler) {
            libc::SIG_DFL => return Some(libc::SIG_DFL),
            own => libc::signal(signal, own),
        };
    }
    None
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
    use std::process::{Child, Command, Stdio};

    /// A process group, which is killed when this is dropped or the runner dies.
    ///
    /// A runner that gets SIGKILL can do nothing more. So the group's leader is a shell that waits for
    /// the runner's end of a pipe to close, and then kills the group.
    pub struct ProcessGroup(Child);

    impl ProcessGroup {
        /// The command will run in the new group.
        pub fn for_command(command: &mut Command) -> std::io::Result<Self> {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", "read line; kill -s KILL 0"]).env_clear().process_group(0);
            let leader =
                shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
            command.process_group(leader.id() as libc::pid_t);
            Ok(Self(leader))
        }
    }

    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            // SAFETY: it takes two integers. A group's number is not reused while it has a member.
            unsafe { libc::killpg(self.0.id() as libc::pid_t, libc::SIGKILL) };
            _ = self.0.wait();
        }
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
    pub struct ProcessGroup;

    impl ProcessGroup {
        pub fn for_command(_: &mut std::process::Command) -> std::io::Result<Self> {
            Ok(Self)
        }
    }

    pub fn current_cpu() -> Option<usize> {
        None
    }

    pub fn move_to_cpu(_: usize) {}
}
