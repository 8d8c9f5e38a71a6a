//! Refusing work that would not fit in memory, before it allocates.

use std::cell::Cell;
use std::fmt;
use std::fs::read_to_string;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::cgroup;

/// Assumed where the system does not say what it has.
const ASSUMED_BYTES: u64 = 8 << 30;
/// Requests this small are granted without asking the system.
const TRIVIAL_BYTES: u128 = 16 << 20;
/// The same under `ulimit`, where one failed allocation ends the process.
const TRIVIAL_BYTES_UNDER_ULIMIT: u128 = 256 << 10;
/// What `ulimit` must leave for the small allocations that nobody asks about, and for writing the answer.
const ULIMIT_RESERVE: u64 = 4 << 20;
/// The least memory that must stay free for growing work: more than it takes between two looks.
const LEAST_HEADROOM: u128 = 32 << 20;
/// Asking the system takes a tenth of a millisecond, so growing work asks only so often.
const LOOK_EVERY: Duration = Duration::from_millis(25);

/// The limit that the user chose, or 0. Memory belongs to the process, so its limit does too.
static CHOSEN_LIMIT: AtomicU64 = AtomicU64::new(0);

/// A job needs more memory than this process can have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooLarge {
    what: String,
    needed: u128,
    available: u64,
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (needed, available) = (format_bytes(self.needed), format_bytes(self.available.into()));
        write!(f, "{} would need about {needed} of memory, and {available} is available", self.what)
    }
}

impl std::error::Error for TooLarge {}

/// Refuses if `what`, which takes `bytes`, would not fit.
pub fn ensure_memory(what: impl fmt::Display, bytes: u128) -> Result<(), TooLarge> {
    static UNDER_ULIMIT: LazyLock<bool> = LazyLock::new(|| resource_limits().next().is_some());
    if bytes <= TRIVIAL_BYTES_UNDER_ULIMIT || bytes <= TRIVIAL_BYTES && !*UNDER_ULIMIT {
        return Ok(());
    }
    let available = available_memory();
    if bytes <= available.into() {
        return Ok(());
    }
    Err(TooLarge { what: what.to_string(), needed: bytes, available })
}

/// Ends work whose memory grows as it goes, while there is still room to end it.
#[derive(Debug)]
pub struct MemoryWatch {
    what: &'static str,
    looked: Cell<Instant>,
}

impl MemoryWatch {
    /// A watch on the work that messages call `what`.
    pub fn new(what: &'static str) -> Self {
        Self { what, looked: Cell::new(Instant::now()) }
    }

    /// Refuses if there is no room to go on, and to take `bytes` more at once. It is cheap to call often.
    pub fn check(&self, bytes: u128) -> Result<(), TooLarge> {
        if self.looked.get().elapsed() < LOOK_EVERY {
            return Ok(());
        }
        self.looked.set(Instant::now());
        ensure_memory(self.what, LEAST_HEADROOM + bytes)
    }
}

/// Takes `bytes` as all the memory that this process may hold, in place of what the system reports.
pub fn set_memory_limit(bytes: u64) {
    CHOSEN_LIMIT.store(bytes.max(1), Relaxed);
}

/// The limit that [`set_memory_limit`] has set.
pub fn chosen_memory_limit() -> Option<u64> {
    Some(CHOSEN_LIMIT.load(Relaxed)).filter(|&bytes| bytes > 0)
}

/// The most that this process may ever hold. Unlike free memory, it is the same on every run.
pub fn memory_limit() -> u64 {
    let system = || {
        let installed = field("/proc/meminfo", "MemTotal:").map_or(ASSUMED_BYTES, |kib| kib * 1024);
        cgroup::memory_limit().map_or(installed, |limit| limit.min(installed))
    };
    resource_limits().map(|(limit, _)| limit).fold(chosen_memory_limit().unwrap_or_else(system), u64::min)
}

/// The bytes that this process can still allocate. It is private so that nothing is sized by it: a method
/// either fits or is refused, and a seeded result does not depend on what other programs hold.
fn available_memory() -> u64 {
    let used = |key| field("/proc/self/status", key).unwrap_or(0) * 1024;
    let left = |limit: u64| limit.saturating_sub(used("VmRSS:"));
    let system = || {
        let free = field("/proc/meminfo", "MemAvailable:").map_or(ASSUMED_BYTES, |kib| kib * 1024);
        cgroup::memory_limit().map_or(free, |limit| left(limit).min(free))
    };
    let unmapped = resource_limits().map(|(limit, key)| limit.saturating_sub(used(key) + ULIMIT_RESERVE));
    unmapped.fold(chosen_memory_limit().map_or_else(system, left), u64::min)
}

/// Under `ulimit`, has all threads share one heap. Each would otherwise reserve 64 MB at a time, which counts
/// against the limit, and fail where that is refused. A program calls this before it starts any thread.
#[allow(unsafe_code, reason = "the allocator is set up only through its C interface")]
pub fn economise_address_space() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if resource_limits().next().is_some() {
        // SAFETY: `mallopt` only sets a number.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

/// The limits that `ulimit` sets, past which an allocation fails, each with the key of what counts against it.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "the standard library has no resource limits")]
fn resource_limits() -> impl Iterator<Item = (u64, &'static str)> {
    [(libc::RLIMIT_AS, "VmSize:"), (libc::RLIMIT_DATA, "VmData:")].into_iter().filter_map(
        |(resource, key)| {
            let mut limit = libc::rlimit64 { rlim_cur: 0, rlim_max: 0 };
            // SAFETY: the pointer is to a live local.
            let is_known = unsafe { libc::getrlimit64(resource, &raw mut limit) } == 0;
            (is_known && limit.rlim_cur != u64::MAX).then_some((limit.rlim_cur, key))
        },
    )
}

/// Elsewhere nothing tells what counts against them.
#[cfg(not(target_os = "linux"))]
fn resource_limits() -> impl Iterator<Item = (u64, &'static str)> {
    std::iter::empty()
}

/// The number after `key` on the first line of the file that starts with it.
fn field(path: &str, key: &str) -> Option<u64> {
    read_to_string(path)
        .ok()?
        .lines()
        .find_map(|line| line.strip_prefix(key))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}

/// A size for people, such as `1.9 GB`.
pub fn format_bytes(bytes: u128) -> String {
    let mut size = bytes as f64;
    for unit in ["kB", "MB", "GB", "TB", "PB", "EB"] {
        size /= 1000.0;
        if size < 1000.0 {
            return format!("{size:.1} {unit}");
        }
    }
    format!("{:.1e} bytes", bytes as f64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refusal_says_what_is_needed() {
        assert!(ensure_memory("a table", 1 << 10).is_ok());
        let message = ensure_memory("a table", 3_000_000_000_000_000).unwrap_err().to_string();
        assert!(message.starts_with("a table would need about 3.0 PB"), "{message}");
    }
}
