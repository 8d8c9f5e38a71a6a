//! Child processes that can be stopped, and that leave nothing behind.

use std::io;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

/// How long a process has to end by itself, as `mpirun` needs to, before it is killed.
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
    started: Instant,
    exit: Option<Exit>,
}

impl Process {
    /// Starts a command, without a shell, in a process group of its own.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        system::isolate(&mut command);
        let started = Instant::now();
        Ok(Self { child: command.spawn()?, started, exit: None })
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
}

impl Drop for Process {
    fn drop(&mut self) {
        for force in [false, true] {
            system::end_group(&mut self.child, force);
            let asked = Instant::now();
            while matches!(self.poll(), Ok(None)) && asked.elapsed() < GRACE {
                std::thread::sleep(Duration::from_millis(2));
            }
        }
    }
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "the standard library has no process groups to signal, and no resource usage")]
mod system {
    use std::io;
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::{Child, Command, ExitStatus};

    pub fn isolate(command: &mut Command) {
        command.process_group(0);
        #[cfg(target_os = "linux")]
        // SAFETY: `prctl` is safe to call between fork and exec. It has the child killed if we are.
        unsafe {
            command.pre_exec(|| {
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                Ok(())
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

    pub fn end_group(child: &mut Child, force: bool) {
        // SAFETY: `killpg` touches no memory. The group is the one that `isolate` made for this child.
        unsafe { libc::killpg(child.id() as libc::pid_t, if force { libc::SIGKILL } else { libc::SIGTERM }) };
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

    pub fn end_group(child: &mut Child, _force: bool) {
        // It may have ended already.
        let _ = child.kill();
    }
}
