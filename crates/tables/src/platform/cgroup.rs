//! The memory that Linux's control groups leave a process, in a container or a cluster's job.
//!
//! sysinfo gives either a group's limit less the process's own use, which forgets its neighbours, or
//! less all use, which counts a table that was just written to disk against loading it.

use std::{fs, path::Path};

/// For versions 2 and 1: the controller, its folder, the files of the limit and the use, and how
/// `memory.stat` begins the names of counts that include the groups below.
const VERSIONS: [[&str; 5]; 2] = [
    ["", "sys/fs/cgroup", "memory.max", "memory.current", ""],
    ["memory", "sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"],
];

/// The least that any group around this process has left, if one has a limit. The file cache gives
/// way on demand, so it counts as free.
pub(super) fn room(root: &Path) -> Option<u64> {
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).ok()?;
    let rooms = VERSIONS.into_iter().filter_map(|[controller, mount, limit, used, prefix]| {
        let own = memberships.lines().find_map(|line| {
            let (controllers, path) = line.split_once(':')?.1.split_once(":/")?;
            controllers.split(',').any(|it| it == controller).then_some(Path::new(path))
        })?;
        let room_in = |group: &Path| {
            let read = |file| fs::read_to_string(root.join(mount).join(group).join(file)).ok();
            let number = |file| read(file)?.trim().parse::<u64>().ok();
            let (limit, used, counts) = (number(limit)?, number(used)?, read("memory.stat")?);
            let cache = counts.lines().filter_map(|line| {
                let (name, bytes) = line.strip_prefix(prefix)?.split_once(' ')?;
                bytes.parse::<u64>().ok().filter(|_| name.ends_with("active_file"))
            });
            Some(limit.saturating_sub(used.saturating_sub(cache.sum())))
        };
        own.ancestors().filter_map(room_in).min()
    });
    rooms.min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn room_with(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        room(root.path())
    }

    #[test]
    fn a_limit_further_up_is_shared_with_the_neighbours_but_not_with_the_file_cache() {
        let files = [
            ("proc/self/cgroup", "0::/job/step\n"),
            ("sys/fs/cgroup/job/step/memory.max", "max\n"),
            ("sys/fs/cgroup/job/step/memory.current", "10\n"),
            ("sys/fs/cgroup/job/step/memory.stat", "anon 10\n"),
            ("sys/fs/cgroup/job/memory.max", "1000\n"),
            ("sys/fs/cgroup/job/memory.current", "900\n"),
            (
                "sys/fs/cgroup/job/memory.stat",
                "anon 500\nshmem 100\ninactive_file 250\nactive_file 50\n",
            ),
        ];
        assert_eq!(room_with(&files), Some(400));
        assert_eq!(room_with(&files[..4]), None);
    }

    #[test]
    fn a_container_of_version_1_sees_its_group_at_the_top_of_the_mount() {
        let files = [
            ("proc/self/cgroup", "5:cpu,cpuacct:/other\n4:memory:/docker/1f\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "1000\n"),
            ("sys/fs/cgroup/memory/memory.usage_in_bytes", "700\n"),
            ("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 200\n"),
        ];
        assert_eq!(room_with(&files), Some(500));
    }
}
