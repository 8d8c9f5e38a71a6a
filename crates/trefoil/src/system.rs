//! What a program around the library shares with it: the process's memory, its threads, its children and its terminal.

use trefoil_control::Control;
pub use trefoil_control::process::{Exit, Process};
pub use trefoil_control::{
    chosen_memory_limit, economise_address_space, format_bytes, lock, memory_limit, set_memory_limit, spawn,
};
pub use trefoil_formats::printable;

/// Does `work` on each item, on as many threads as the control allows. Returns false if that stops first.
pub fn for_each<T>(
    items: impl Iterator<Item = T> + Send,
    control: &Control,
    work: impl Fn(T) + Sync,
) -> bool {
    trefoil_control::parallel_for_each(items, control.threads(), control, work).is_ok()
}
