//! Progress on standard error, for work that takes long enough to need it: one line that is redrawn on a
//! terminal, and a log of plain lines in a file or a pipe.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use trefoil::system::{lock, printable};
use trefoil::{Control, Progress};

const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(120);
const SPINNER: &str = "{spinner} {elapsed:>3} {msg}";
const BAR: &str = "{spinner} {elapsed:>3} {bar:24} {percent:>3}% {msg}";
/// How each line of the log starts.
pub(super) const LOG_PREFIX: &str = "progress: ";
/// New bounds wait this long after the log's last line, or a hundredth of the time so far if that is longer.
const LEAST_GAP: Duration = Duration::from_secs(1);
/// With no new bounds, the log is silent for half the time so far, within these limits.
const LEAST_SILENCE: Duration = Duration::from_secs(5);
const MOST_SILENCE: Duration = Duration::from_secs(3600);

/// The line now on the terminal, which other output has to step around.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

#[derive(Clone, Default)]
struct State {
    stage: String,
    done: u64,
    total: u64,
    value: Option<i64>,
    bound: Option<i64>,
}

impl State {
    /// The figures, the stage and the label. The share done is left to the bar, if there is one.
    fn describe(&self, label: &str, with_share: bool) -> String {
        let stage = match (self.done, self.total) {
            _ if self.stage.is_empty() => None,
            (done @ 1.., 0) => Some(format!("{} ({done})", self.stage)),
            (done, total @ 1..) if with_share => Some(format!("{} ({done} of {total})", self.stage)),
            _ => Some(self.stage.clone()),
        };
        let figures = [
            self.value.map(|value| format!("best {value}")),
            self.bound.map(|bound| format!("bound {bound}")),
        ];
        let parts: Vec<String> =
            figures.into_iter().chain([stage, Some(label.to_owned())]).flatten().collect();
        parts.join(", ")
    }
}

/// Chooses the lines of the log: prompt at first, and ever sparser.
#[derive(Default)]
struct Log {
    /// The time of the last line.
    written: Option<Duration>,
    /// Its value and bound.
    bounds: (Option<i64>, Option<i64>),
}

impl Log {
    /// The line to write when the work has run for `elapsed`, if one is due.
    fn line(&mut self, elapsed: Duration, label: &str, state: &State) -> Option<String> {
        let bounds = (state.value, state.bound);
        let due = match self.written {
            None => DELAY,
            Some(last) if bounds != self.bounds => last + (last / 100).max(LEAST_GAP),
            Some(last) => last + (last / 2).clamp(LEAST_SILENCE, MOST_SILENCE),
        };
        if elapsed < due {
            return None;
        }
        *self = Self { written: Some(elapsed), bounds };
        let text = state.describe(label, true).replace(char::is_control, " ");
        Some(format!("{LOG_PREFIX}{:.1} s, {text}\n", elapsed.as_secs_f64()))
    }
}

/// Shows progress until it is dropped.
pub(super) struct Indicator {
    state: Arc<Mutex<State>>,
    ticker: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Indicator {
    /// `None` if there is no thread to spare.
    pub fn start(label: &str) -> Option<Self> {
        let (state, (sender, finished)) = (Arc::<Mutex<State>>::default(), mpsc::channel());
        let (shared, label, started) = (Arc::clone(&state), printable(label).into_owned(), Instant::now());
        let tick = move || {
            let (terminal, mut log) = (io::stderr().is_terminal(), Log::default());
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                // A copy, so that a slow reader of standard error does not hold up the search.
                let (elapsed, state) = (started.elapsed(), lock(&shared).clone());
                if terminal && elapsed >= DELAY {
                    let mut shown = lock(&SHOWN);
                    draw(
                        shown.get_or_insert_with(|| ProgressBar::new(0).with_elapsed(elapsed)),
                        &label,
                        &state,
                    );
                } else if !terminal && let Some(line) = log.line(elapsed, &label, &state) {
                    // Not in the middle of an answer, which may be going to the same file.
                    Self::hiding(|| _ = io::stderr().write_all(line.as_bytes()));
                }
            }
            lock(&SHOWN).take().inspect(|bar| bar.finish_and_clear());
        };
        Some(Self { state, ticker: Some((sender, std::thread::Builder::new().spawn(tick).ok()?)) })
    }

    /// The control, reporting to this line.
    pub fn listening_to(&self, control: Control) -> Control {
        let state = Arc::clone(&self.state);
        control.with_progress(move |progress| {
            let state = &mut *lock(&state);
            match progress {
                Progress::Stage { name, done, total, .. } => {
                    name.clone_into(&mut state.stage);
                    (state.done, state.total) = (done, total);
                }
                Progress::Bounds { value, bound, .. } => (state.value, state.bound) = (value, bound),
                _ => {}
            }
        })
    }

    /// Runs `write` with the line cleared.
    pub fn hiding<T>(write: impl FnOnce() -> T) -> T {
        match &*lock(&SHOWN) {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

impl Drop for Indicator {
    fn drop(&mut self) {
        if let Some((sender, ticker)) = self.ticker.take() {
            drop(sender);
            let _ = ticker.join();
        }
    }
}

fn draw(bar: &ProgressBar, label: &str, state: &State) {
    if let Ok(style) = ProgressStyle::with_template(if state.total > 0 { BAR } else { SPINNER }) {
        bar.set_style(style);
    }
    bar.update(|shown| {
        shown.set_len(state.total);
        shown.set_pos(state.done);
    });
    // The line stops short of the margin, or the echo of Ctrl-C would wrap and leave it on the screen.
    let room =
        usize::from(console::Term::stderr().size().1).saturating_sub(if state.total > 0 { 42 } else { 12 });
    bar.set_message(console::truncate_str(&state.describe(label, false), room, "").into_owned());
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The times of the lines of a run of `seconds`, in which the best value at each time is as given.
    fn times(seconds: u64, value_at: impl Fn(Duration) -> i64) -> Vec<Duration> {
        let mut log = Log::default();
        let ticks = (1..).map(|tick| TICK * tick).take_while(|now| now.as_secs() < seconds);
        ticks
            .filter(|&now| {
                log.line(now, "", &State { value: Some(value_at(now)), ..State::default() }).is_some()
            })
            .collect()
    }

    fn gaps(times: &[Duration]) -> Vec<Duration> {
        times.windows(2).map(|pair| pair[1] - pair[0]).collect()
    }

    #[test]
    fn restless_bounds_give_a_line_a_second_after_the_delay_and_few_in_a_day() {
        let times = times(86_400, |now| now.as_millis() as i64);
        assert!((DELAY..DELAY + TICK).contains(&times[0]));
        assert!(gaps(&times).iter().all(|&gap| gap >= LEAST_GAP));
        assert!(gaps(&times[..60]).iter().all(|&gap| gap <= LEAST_GAP + TICK));
        assert!(times.len() < 1000, "{}", times.len());
    }

    #[test]
    fn the_heartbeat_slows_down_and_never_stops() {
        let gaps = gaps(&times(86_400, |_| 7));
        assert!(gaps.is_sorted() && gaps[0] <= LEAST_SILENCE + TICK);
        assert!(gaps.iter().all(|&gap| gap <= MOST_SILENCE + TICK));
        assert!((24..50).contains(&gaps.len()), "{}", gaps.len());
    }

    #[test]
    fn a_change_that_comes_too_soon_is_written_later() {
        let times = times(5, |now| (now > DELAY + 2 * TICK).into());
        assert!(
            matches!(gaps(&times)[..], [gap] if (LEAST_GAP..=LEAST_GAP + TICK).contains(&gap)),
            "{times:?}"
        );
    }

    #[test]
    fn a_line_is_plain_and_says_how_far_the_work_is() {
        let line = |label, state| Log::default().line(Duration::from_millis(2500), label, &state).unwrap();
        let state = State { stage: "sweeping".into(), done: 3, total: 8, value: Some(9), bound: Some(4) };
        assert_eq!(line("a.toml", state), "progress: 2.5 s, best 9, bound 4, sweeping (3 of 8), a.toml\n");
        assert_eq!(line("a\r\n\u{1b}b", State::default()), "progress: 2.5 s, a   b\n");
    }
}
