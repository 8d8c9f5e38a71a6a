//! The process's streams, its signals and its exit status.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, AtomicUsize, Ordering};

use trefoil::draw::Style;
use trefoil::system::printable;
use trefoil::{Control, Error, ErrorKind, files};

use super::paths::STANDARD;
use super::progress::Indicator;

const MISMATCH: u8 = 1;
const BAD_INPUT: u8 = 2;
const INTERRUPTED: u8 = 130;

/// Results go to standard output through this, and all else to standard error.
pub(super) struct Console {
    /// Stopped by Ctrl-C.
    root: Control,
    /// How many pieces of work are running that end properly when stopped.
    attending: Arc<AtomicUsize>,
    status: AtomicU8,
    /// The command line that starts `trefoil`, unless that is this program itself.
    launcher: Vec<OsString>,
}

impl Console {
    pub fn new(launcher: Vec<OsString>) -> Self {
        let console =
            Self { root: Control::new(), attending: Arc::default(), status: AtomicU8::new(0), launcher };
        let (root, attending) = (console.root.clone(), Arc::clone(&console.attending));
        // Without a handler, Ctrl-C ends the process as it does any other.
        let _ = ctrlc::set_handler(move || {
            root.stop();
            if attending.load(Ordering::SeqCst) == 0 {
                std::process::exit(INTERRUPTED.into());
            }
        });
        ignore_file_size_signal();
        console
    }

    /// Another run of `trefoil`, with no arguments yet.
    pub fn another_run(&self) -> io::Result<Command> {
        let Some((program, arguments)) = self.launcher.split_first() else {
            return std::env::current_exe().map(Command::new);
        };
        let mut command = Command::new(program);
        command.args(arguments);
        Ok(command)
    }

    /// A control that Ctrl-C stops.
    pub fn control(&self) -> Control {
        self.root.child()
    }

    /// Whether Ctrl-C has been pressed. Ask before starting more work: a yes sets the exit status.
    pub fn interrupted(&self) -> bool {
        let stopped = self.root.stopped();
        if stopped && self.status.load(Ordering::SeqCst) == 0 {
            self.status.store(INTERRUPTED, Ordering::SeqCst);
        }
        stopped
    }

    /// Runs work that ends promptly when `control` stops, so Ctrl-C lets it. Its progress goes to standard error.
    pub fn attend<T>(&self, label: &str, control: Control, work: impl FnOnce(Control) -> T) -> T {
        let indicator = Indicator::start(label);
        let control = indicator.as_ref().map_or(control.clone(), |indicator| indicator.listening_to(control));
        self.uninterrupted(|| work(control))
    }

    /// Runs work that Ctrl-C lets end.
    pub fn uninterrupted<T>(&self, work: impl FnOnce() -> T) -> T {
        self.attending.fetch_add(1, Ordering::SeqCst);
        let result = work();
        self.attending.fetch_sub(1, Ordering::SeqCst);
        result
    }

    /// Writes to standard output.
    pub fn print(&self, contents: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        Indicator::hiding(|| {
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
            contents(&mut out).and_then(|()| out.flush()).map_err(output_error)
        })
    }

    /// Writes a whole file, replacing any that is there; or to standard output for `-` and for no path.
    pub fn write_to(
        &self,
        path: Option<&Path>,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        match path.filter(|&path| path != Path::new(STANDARD)) {
            Some(path) => self.uninterrupted(|| files::write(path, contents)),
            None => self.print(contents),
        }
    }

    /// How text for people should look on standard output.
    pub fn style(&self) -> Style {
        if !io::stdout().is_terminal() {
            return Style::default();
        }
        let plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        let width = console::Term::stdout()
            .size_checked()
            .map_or(Style::default().width, |(_, columns)| columns.into());
        Style::terminal(width, !plain)
    }

    /// Says something on standard error.
    pub fn note(&self, message: impl Display) {
        // With standard error gone there is nowhere left to complain.
        Indicator::hiding(|| _ = writeln!(io::stderr(), "{}", printable(&message.to_string())));
    }

    /// Reports an error and sets the exit status. A wrong answer outranks bad input.
    pub fn fail(&self, error: &Error) {
        let status = match error.kind() {
            ErrorKind::ClosedPipe => return,
            ErrorKind::Mismatch => MISMATCH,
            ErrorKind::Stopped if self.root.stopped() => INTERRUPTED,
            _ => BAD_INPUT,
        };
        self.note(format_args!("error: {error}"));
        error.excerpt().for_each(|line| self.note(line));
        if self.status.load(Ordering::SeqCst) != MISMATCH {
            self.status.store(status, Ordering::SeqCst);
        }
    }

    /// Reports the error of one instance among several, so that the others go on.
    pub fn tolerate<T>(&self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.fail(&error)).ok()
    }

    /// Ends the process without waiting for its threads.
    pub fn exit_now(&self) -> ! {
        Indicator::hiding(|| std::process::exit(self.status().into()))
    }

    /// The exit status so far.
    pub fn status(&self) -> u8 {
        self.status.load(Ordering::SeqCst)
    }
}

/// A failure to write to standard output.
pub(super) fn output_error(error: io::Error) -> Error {
    let kind = if error.kind() == io::ErrorKind::BrokenPipe { ErrorKind::ClosedPipe } else { ErrorKind::Io };
    Error::new(kind, format!("cannot write to standard output: {error}"))
}

/// Makes a write past the limit on file sizes an error like a full disk, and not the end of the process.
#[allow(unsafe_code, reason = "the standard library cannot set a signal's disposition")]
fn ignore_file_size_signal() {
    #[cfg(unix)]
    // SAFETY: ignoring a signal installs no handler.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}
