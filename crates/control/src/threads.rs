//! Work on several threads. No thread outlives the call or the value that starts it.

use std::any::Any;
use std::cell::Cell;
use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{Builder, JoinHandle, Scope, ScopedJoinHandle};

use crate::{Control, Stopped};

/// Solvers recurse deeper than a thread's default stack allows.
const STACK_BYTES: usize = 16 << 20;

thread_local! {
    static HAS_LARGE_STACK: Cell<bool> = const { Cell::new(false) };
}

/// Whether this thread comes from [`spawn`], so that it can run any method or solver.
pub fn has_large_stack() -> bool {
    HAS_LARGE_STACK.get()
}

/// Starts a thread that can run any method or solver. A search that is called on it need not start one.
pub fn spawn<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    builder().spawn_scoped(scope, marked(work))
}

/// Like [`spawn`], for a thread that belongs to a value, which joins it when it is dropped.
pub fn spawn_owned(work: impl FnOnce() + Send + 'static) -> io::Result<JoinHandle<()>> {
    builder().spawn(marked(work))
}

fn builder() -> Builder {
    Builder::new().name("trefoil-solve".into()).stack_size(STACK_BYTES)
}

fn marked<T>(work: impl FnOnce() -> T) -> impl FnOnce() -> T {
    || {
        HAS_LARGE_STACK.set(true);
        work()
    }
}

/// What a panic said.
pub fn panic_message(payload: &(dyn Any + Send)) -> &str {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message")
}

/// Locks a mutex, whether or not a thread has panicked while it held it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does `work` on each item, on up to `threads` threads, unless `control` stops first.
pub fn parallel_for_each<T>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    control: &Control,
    work: impl Fn(T) + Sync,
) -> Result<(), Stopped> {
    let threads = threads.min(items.size_hint().1.unwrap_or(usize::MAX));
    let waiting = Mutex::new(items);
    let next = || lock(&waiting).next();
    let worker = || {
        while !control.stopped()
            && let Some(item) = next()
        {
            work(item);
        }
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no thread to spare, the others take this one's share.
            let _ = spawn(scope, worker);
        }
        worker();
    });
    if next().is_some() { Err(Stopped) } else { Ok(()) }
}

/// Like [`parallel_for_each`], and returns the results in the items' order.
pub fn parallel_map<T, R: Send>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    control: &Control,
    work: impl Fn(T) -> R + Sync,
) -> Result<Vec<R>, Stopped> {
    let results = Mutex::new(Vec::new());
    parallel_for_each(items.enumerate(), threads, control, |(number, item)| {
        let result = work(item);
        lock(&results).push((number, result));
    })?;
    let mut results = std::mem::take(&mut *lock(&results));
    results.sort_unstable_by_key(|&(number, _)| number);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_and_a_stop_is_no_result() {
        let control = Control::new();
        assert_eq!(parallel_map(0..99, 3, &control, |n| 2 * n), Ok((0..99).map(|n| 2 * n).collect()));
        assert_eq!(parallel_map(0..99, 3, &control, |_| control.stop()), Err(Stopped));
    }
}
