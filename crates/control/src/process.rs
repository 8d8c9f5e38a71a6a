//! Child processes that can be stopped, and that leave nothing behind.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

#[cfg(unix)]
use crate::family::Family;

/// How long a program has to print its best solution and end, before it is killed. The answer waits for this, so
/// it is too short for `mpirun` to end its ranks, and they are signalled directly.
const GRACE: Duration = Duration::from_millis(300);

/// How a process ended.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Exit {
    /// Its exit status.
    pub status: ExitStatus,
    /// The wall-clock time from its start.
    pub elapsed: Duration,
    /// The most memory that it held, where the system says.
    pub peak_bytes: Option<u64>,
}

/// A running program. Dropping it ends the program and every process that it started.
#[derive(Debug)]
pub struct Process {
    child: Child,
    #[cfg(unix)]
    family: std::sync::Arc<Family>,
    started: Instant,
    exit: Option<Exit>,
}

impl Process {
    /// Starts a command, without a shell, in a session of its own.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        system::isolate(&mut command);
        let started = Instant::now();
        let child = command.spawn()?;
        Ok(Self {
            #[cfg(unix)]
            family: Family::of(child.id()),
            child,
            started,
            exit: None,
        })
    }

    /// Waits for the end, or returns `None` once `give_up` says so.
    pub fn wait_unless(mut self, mut give_up: impl FnMut() -> bool) -> io::Result<Option<Exit>> {
        while self.poll()?.is_none() && !give_up() {
            // Polling in proportion to the time so far measures short runs closely and long ones cheaply.
            std::thread::sleep(
                (self.started.elapsed() / 100).clamp(Duration::from_micros(50), Duration::from_millis(10)),
            );
        }
        Ok(self.exit)
    }

    fn poll(&mut self) -> io::Result<Option<Exit>> {
        if self.exit.is_none() {
            let ended = system::try_wait(&mut self.child)?;
            self.exit = ended.map(|(status, peak_bytes)| Exit {
                status,
                elapsed: self.started.elapsed(),
                peak_bytes,
            });
        }
        Ok(self.exit)
    }

    /// Waits, for no longer than the grace, until the program has ended and `others_run` is false.
    fn await_end(&mut self, others_run: impl Fn(&Self) -> bool) {
        let asked = Instant::now();
        while (others_run(self) | matches!(self.poll(), Ok(None))) && asked.elapsed() < GRACE {
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Process {
    #[cfg(unix)]
    fn drop(&mut self) {
        if self.exit.is_none() {
            self.family.terminate();
            self.await_end(|process| process.family.is_running());
        }
        // A member can start another before it dies, so they are killed until none is left.
        self.await_end(|process| process.family.kill());
    }

    #[cfg(not(unix))]
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.child.kill();
        self.await_end(|_| false);
    }
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library has no sessions, and no resource usage")]
mod system {
    use std::io;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command, ExitStatus};

    pub fn isolate(command: &mut Command) {
        // SAFETY: both calls are safe between fork and exec. `prctl` has the child killed if we are.
        unsafe {
            command.pre_exec(|| {
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                if libc::setsid() == -1 { Err(io::Error::last_os_error()) } else { Ok(()) }
            });
        }
    }

    pub fn try_wait(child: &mut Child) -> io::Result<Option<(ExitStatus, Option<u64>)>> {
        const MAXRSS_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };
        // SAFETY: `rusage` is plain numbers, for which zero is valid.
        let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
        // SAFETY: both pointers are to live locals.
        match unsafe {
            libc::wait4(child.id() as libc::pid_t, &raw mut status, libc::WNOHANG, &raw mut usage)
        } {
            -1 => Err(io::Error::last_os_error()),
            0 => Ok(None),
            _ => Ok(Some((ExitStatus::from_raw(status), Some(usage.ru_maxrss as u64 * MAXRSS_UNIT)))),
        }
    }
}

#[cfg(not(unix))]
mod system {
    use std::io;
    use std::process::{Child, Command, ExitStatus};

    pub fn isolate(_command: &mut Command) {}

    pub fn try_wait(child: &mut Child) -> io::Result<Option<(ExitStatus, Option<u64>)>> {
        Ok(child.try_wait()?.map(|status| (status, None)))
    }
}
