//! Finding and signalling the processes that a child has started.
//!
//! The child's process group is not enough: Open MPI gives each rank a group of its own, and other launchers give
//! it a session. So the child leads a session, and its family is that session with every session that a member's
//! child is in. Members are found in Linux's `/proc`. Without that, the family is the child's group.

#![allow(unsafe_code, reason = "the standard library cannot signal a process group, or act at exit")]

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, Weak};

use libc::{c_int, pid_t};

use crate::threads::lock;

/// The families to kill if the program exits first, as it does when an answer is overdue.
static FAMILIES: Mutex<Vec<Weak<Family>>> = Mutex::new(Vec::new());
/// The process whose families those are. A fork of it inherits the list, and must leave them alone.
static OWNER: OnceLock<u32> = OnceLock::new();

#[derive(Debug)]
pub(crate) struct Family {
    leader: pid_t,
    /// Kept between searches, since a process whose parent has ended is known only by its session.
    sessions: Mutex<BTreeSet<pid_t>>,
}

impl Family {
    /// The family of a child that leads a session.
    pub fn of(leader: u32) -> Arc<Self> {
        OWNER.get_or_init(|| {
            // SAFETY: the function takes nothing, and does not unwind or exit.
            unsafe { libc::atexit(kill_all) };
            std::process::id()
        });
        let leader = leader as pid_t;
        let family = Arc::new(Self { leader, sessions: Mutex::new([leader].into()) });
        let mut families = lock(&FAMILIES);
        families.retain(|family| family.strong_count() > 0);
        families.push(Arc::downgrade(&family));
        family
    }

    /// Asks every member to end.
    pub fn terminate(&self) {
        self.signal(libc::SIGTERM);
    }

    /// Kills every member. Returns whether one was running.
    pub fn kill(&self) -> bool {
        self.signal(libc::SIGKILL)
    }

    pub fn is_running(&self) -> bool {
        self.members().iter().any(|member| member.is_running)
    }

    fn signal(&self, signal: c_int) -> bool {
        let members = self.members();
        for group in BTreeSet::from_iter(members.iter().map(|member| member.group).chain([self.leader])) {
            // SAFETY: `killpg` touches no memory. A group lies within one session, so all of it is family.
            unsafe { libc::killpg(group, signal) };
        }
        members.iter().any(|member| member.is_running)
    }

    fn members(&self) -> Vec<Stat> {
        let mut sessions = lock(&self.sessions);
        let (mut members, mut ids, mut others) = (Vec::new(), BTreeSet::new(), processes());
        loop {
            let known = members.len();
            members.extend(
                others.extract_if(.., |it| sessions.contains(&it.session) || ids.contains(&it.parent)),
            );
            if members.len() == known {
                break;
            }
            ids.extend(members[known..].iter().map(|member| member.id));
            sessions.extend(members[known..].iter().map(|member| member.session));
        }
        // The number of a session that has emptied can be given to a stranger.
        *sessions = members.iter().map(|member| member.session).collect();
        members
    }
}

extern "C" fn kill_all() {
    if OWNER.get() == Some(&std::process::id()) {
        lock(&FAMILIES).iter().filter_map(Weak::upgrade).for_each(|family| _ = family.kill());
    }
}

/// The start of `/proc/ID/stat`.
#[derive(Debug, PartialEq, Eq)]
struct Stat {
    id: pid_t,
    /// False once it only waits to be reaped.
    is_running: bool,
    parent: pid_t,
    group: pid_t,
    session: pid_t,
}

impl Stat {
    fn parse(line: &str) -> Option<Self> {
        // The program's name stands in brackets, and may hold any character.
        let (id, mut fields) = (line.split_once(' ')?.0.parse().ok()?, line.rsplit_once(") ")?.1.split(' '));
        let is_running = !matches!(fields.next()?, "Z" | "X");
        let mut number = || fields.next()?.parse().ok().filter(|&number| number > 0);
        Some(Self { id, is_running, parent: number()?, group: number()?, session: number()? })
    }
}

/// Empty if there is no `/proc`, or if it has the numbers of another namespace.
fn processes() -> Vec<Stat> {
    if !fs::read_link("/proc/self").is_ok_and(|own| own == Path::new(&std::process::id().to_string())) {
        return Vec::new();
    }
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().as_encoded_bytes().iter().all(u8::is_ascii_digit))
        .filter_map(|entry| Stat::parse(&String::from_utf8_lossy(&fs::read(entry.path().join("stat")).ok()?)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::Stat;

    #[test]
    fn a_name_is_not_taken_for_the_fields_after_it() {
        let stat = Stat { id: 9, is_running: true, parent: 8, group: 7, session: 6 };
        assert_eq!(Stat::parse("9 (a) Z 2 3 4 (b) S 8 7 6 0 -1"), Some(stat));
        assert_eq!(Stat::parse("9 (ending) X 0 -1 -1 0 -1"), None);
    }
}
