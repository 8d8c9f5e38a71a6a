//! The memory limit of this process's control group, as Slurm, systemd and containers set it.

use std::fs::read_to_string;
use std::path::Path;

/// The least limit of the group and of those above it, under either version of control groups.
pub(crate) fn memory_limit() -> Option<u64> {
    limit_under(Path::new("/sys/fs/cgroup"), &read_to_string("/proc/self/cgroup").ok()?)
}

/// `membership` has a line `id:controllers:path` for each hierarchy that is mounted under `root`.
fn limit_under(root: &Path, membership: &str) -> Option<u64> {
    let of_hierarchy = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, file) = if controllers.is_empty() {
            (root.to_owned(), "memory.max")
        } else if controllers.split(',').any(|controller| controller == "memory") {
            (root.join("memory"), "memory.limit_in_bytes")
        } else {
            return None;
        };
        // A container may have its own group mounted as the root, so a folder that is missing is passed over.
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups
            .filter_map(|group| read_to_string(mount.join(group).join(file)).ok()?.trim().parse().ok())
            .min()
    };
    membership.lines().filter_map(of_hierarchy).min()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_least_limit_on_the_way_up_holds() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("slurm/memory.max", "9000\n"),
            ("slurm/job_7/memory.max", "600\n"),
            ("slurm/job_7/step_0/memory.max", "max\n"),
            ("slurm/job_8/memory.max", "5\n"),
            ("memory/memory.limit_in_bytes", "800\n"),
            ("memory/user/memory.limit_in_bytes", "700\n"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        assert_eq!(limit_under(root.path(), "0::/slurm/job_7/step_0\n"), Some(600));
        assert_eq!(limit_under(root.path(), "5:cpu:/slurm/job_8\n4:blkio,memory:/user\n0::/\n"), Some(700));
        assert_eq!(limit_under(root.path(), "4:memory:/docker/unmounted\n"), Some(800));
        assert_eq!(limit_under(root.path(), "0::/elsewhere\n"), None);
    }
}
