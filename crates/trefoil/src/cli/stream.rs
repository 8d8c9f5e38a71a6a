//! Graphs in nauty's formats, answered as they are read: in order, on all threads, and in constant memory.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use trefoil::draw::Style;
use trefoil::system::{lock, spawn};
use trefoil::{Batch, Control, Error, ErrorKind, Options, Reader};

use super::args::Limits;
use super::console::{Console, output_error};
use super::input::{Loaded, name_of_entry};
use super::paths::Input;
use super::printing::{Printing, Progress, Tally, write_heading};

/// How much of a file is read to see whether it is a stream.
const MAX_HEAD: usize = 1 << 20;
const MAX_BATCH_LINES: usize = 1 << 16;
/// A thread takes as many lines at once as it answers in about this time.
const BATCH_TIME: Duration = Duration::from_millis(10);
/// How many different notes are shown.
const MAX_NOTES: usize = 100;

/// Whether an input begins with so many graphs in nauty's formats, with nothing odd about its text.
pub(super) fn begins(input: &mut Input, graphs: usize, name: &str, reader: &Reader) -> Result<bool, Error> {
    loop {
        if let Some(is_stream) = reader.begins_stream(input.head(), name, graphs) {
            return Ok(is_stream);
        } else if input.head().len() >= MAX_HEAD || !input.read_more()? {
            return Ok(false);
        }
    }
}

/// What comes of a batch.
#[derive(Default)]
struct Output {
    text: Vec<u8>,
    /// Each with the name of the first graph that it is about.
    notes: Vec<(String, String)>,
    errors: Vec<Error>,
    tally: Tally,
}

/// What has been printed.
#[derive(Default)]
struct Printed {
    batches: u64,
    notes: HashSet<String>,
    progress: Progress,
    failure: Option<Error>,
}

pub(super) struct Stream<'a> {
    pub console: &'a Console,
    pub name: &'a str,
    pub reader: &'a Reader,
    pub printing: &'a Printing,
    pub options: &'a Options,
    pub limits: &'a Limits,
}

impl Stream<'_> {
    /// Answers every graph. An error means that the output has failed.
    pub fn run(&self, input: Input, progress: &mut Progress) -> Result<(), Error> {
        let control = Limits { time_limit: None, ..self.limits.clone() }.control(self.console);
        // The stream, and how many batches have been taken from it.
        let source = Mutex::new((self.reader.stream(input.into_reader(), self.name), 0u64));
        let printed = Mutex::new(Printed { progress: *progress, ..Printed::default() });
        let (turn, busy, style) = (Condvar::new(), AtomicUsize::new(0), self.console.style());
        let work = || {
            let (own, mut lines) = (control.child().with_threads(1), 1);
            let take = |lines| {
                let (stream, taken) = &mut *lock(&source);
                let batch = (!control.stopped()).then(|| stream.next_batch(lines))??;
                busy.fetch_add(1, SeqCst);
                *taken += 1;
                Some((batch, *taken - 1))
            };
            while let Some((batch, number)) = take(lines) {
                let started = Instant::now();
                self.console.uninterrupted(|| {
                    // The others wait for this batch, so it has to end somehow.
                    let output = catch_unwind(AssertUnwindSafe(|| self.answer(batch, &own, &style)))
                        .unwrap_or_else(|_| Output {
                            errors: vec![Error::new(ErrorKind::Solver, "the stream crashed")],
                            ..Output::default()
                        });
                    lines = if started.elapsed() < BATCH_TIME {
                        MAX_BATCH_LINES.min(2 * lines)
                    } else {
                        lines.div_ceil(2)
                    };
                    let is_early = |printed: &mut Printed| printed.batches < number;
                    let mut printed =
                        turn.wait_while(lock(&printed), is_early).unwrap_or_else(PoisonError::into_inner);
                    self.print(output, &mut printed, &control);
                    turn.notify_all();
                    // A thread that waits for input cannot be stopped.
                    if busy.fetch_sub(1, SeqCst) == 1 && control.stopped() && source.try_lock().is_err() {
                        printed.failure.iter().for_each(|error| self.console.fail(error));
                        self.console.interrupted();
                        self.console.exit_now();
                    }
                });
            }
        };
        std::thread::scope(|scope| {
            if (0..control.threads()).filter(|_| spawn(scope, work).is_ok()).count() == 0 {
                work();
            }
        });
        let printed = printed.into_inner().unwrap_or_else(PoisonError::into_inner);
        *progress = printed.progress;
        // This sets the exit status, if Ctrl-C has left graphs unanswered.
        self.console.interrupted();
        printed.failure.map_or(Ok(()), Err)
    }

    fn answer(&self, batch: Batch, control: &Control, style: &Style) -> Output {
        let mut output = Output::default();
        for entry in batch.into_entries().into_iter().take_while(|_| !control.stopped()) {
            for note in &entry.notes {
                if output.notes.len() < MAX_NOTES && output.notes.iter().all(|(known, _)| known != note) {
                    output.notes.push((note.clone(), name_of_entry(&entry, self.name)));
                }
            }
            let status = Loaded::new(entry, self.name).and_then(|loaded| {
                let options =
                    self.options.clone().control(control.clone().limited_to(self.limits.time_limit));
                let answer =
                    trefoil::solve(&loaded.instance, &options).map_err(|error| error.at(&loaded.name))?;
                output.errors.extend(answer.shortfall().map(|error| error.clone().at(&loaded.name)));
                if self.printing.admits(&answer) {
                    if self.printing.is_prose() {
                        output.text.push(b'\n');
                        write_heading(&mut output.text, &loaded).map_err(output_error)?;
                    }
                    self.printing
                        .write(&mut output.text, &answer, self.name, &loaded, style)
                        .map_err(output_error)?;
                }
                Ok(answer.status())
            });
            output.tally.count(status.map_err(|error| output.errors.push(error)).ok());
        }
        output
    }

    fn print(&self, output: Output, printed: &mut Printed, control: &Control) {
        printed.batches += 1;
        printed.progress.tally.add(output.tally);
        for (note, name) in output.notes {
            if printed.notes.len() < MAX_NOTES && printed.notes.insert(note.clone()) {
                self.console.note(format_args!("note: {name}, and any more like it: {note}"));
            }
        }
        output.errors.iter().for_each(|error| self.console.fail(error));
        if !output.text.is_empty() && printed.failure.is_none() {
            let gap = usize::from(
                !std::mem::replace(&mut printed.progress.any_text, true) && self.printing.is_prose(),
            );
            printed.failure = self.console.print(|out| out.write_all(&output.text[gap..])).err();
        }
        if printed.failure.is_some() {
            control.stop();
        }
    }
}
