//! Deadlines, interruption, threads, memory, vector instructions and progress for trefoil's searches.

mod cgroup;
mod control;
#[cfg(unix)]
mod family;
mod memory;
pub mod process;
mod processor;
mod threads;

pub use control::{Control, Progress, Stopped};
pub use memory::{
    MemoryWatch, TooLarge, chosen_memory_limit, economise_address_space, ensure_memory, format_bytes,
    memory_limit, set_memory_limit,
};
pub use processor::{CpuFeature, cpu_has};
pub use threads::{
    has_large_stack, lock, panic_message, parallel_for_each, parallel_map, spawn, spawn_owned,
};
