//! Where exhaustive searches deliver the light vectors that they meet, from any number of threads.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use trefoil_control::{Control, Stopped, lock, parallel_for_each};

use crate::Bits;

/// A vector's weight, and the mask of the basis vectors that it adds to the offset.
pub(super) type Hit = (u64, u128);

/// Hears of each change in a part's best vector or bound.
pub(super) type Report<'a> = &'a (dyn Fn(&Bits, u64) + Sync);

/// Takes each vector that is lighter than its limit, once.
pub(super) trait Sink<'r>: Send {
    /// Only lighter vectors are wanted. It never rises.
    fn limit(&self) -> u64;

    /// Takes a vector that is lighter than the limit.
    fn accept(&mut self, hit: Hit);

    /// Every wanted vector that is lighter than `weight` has been delivered.
    fn cleared(&mut self, weight: u64);

    /// Whom to tell of what, now that the limit has fallen. The caller does so once it has let go of the sink.
    fn news(&self) -> Option<(Report<'r>, Bits, u64)> {
        None
    }
}

/// A sink that threads share.
pub(super) struct Shared<'a, 'r> {
    sink: Mutex<&'a mut dyn Sink<'r>>,
    limit: AtomicU64,
}

impl Shared<'_, '_> {
    pub fn limit(&self) -> u64 {
        self.limit.load(Relaxed)
    }

    /// Empties `hits` into the sink.
    pub fn deliver(&self, hits: &mut Vec<Hit>) {
        if hits.is_empty() {
            return;
        }
        let mut sink = lock(&self.sink);
        for hit in hits.drain(..) {
            if hit.0 < sink.limit() {
                sink.accept(hit);
            }
        }
        let news = (self.limit.swap(sink.limit(), Relaxed) > sink.limit()).then(|| sink.news());
        drop(sink);
        if let Some((report, vector, bound)) = news.flatten() {
            report(&vector, bound);
        }
    }
}

/// Does the tasks numbered below `tasks` on up to `threads` threads. A task may return early once `control` stops.
pub(super) fn share(
    sink: &mut dyn Sink<'_>,
    tasks: u64,
    threads: usize,
    control: &Control,
    work: &(dyn Fn(u64, &Shared<'_, '_>) + Sync),
) -> Result<(), Stopped> {
    let shared = Shared { limit: AtomicU64::new(sink.limit()), sink: Mutex::new(sink) };
    parallel_for_each(0..tasks, threads, control, |task| work(task, &shared))?;
    control.check()
}
