//! Linux has a folder for each node, with a link to each of its processors.

use std::{fs, path::Path};

use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

pub(super) struct Region(CpuSet);

impl Region {
    /// Those that the program may use: `taskset` and containers may have left it only some.
    pub(super) fn all() -> Vec<Self> {
        let listed = |allowed| Self::listed_in(Path::new("/sys/devices/system/node"), &allowed);
        sched_getaffinity(None).map(listed).unwrap_or_default()
    }

    fn listed_in(folder: &Path, allowed: &CpuSet) -> Vec<Self> {
        let region = |node: fs::DirEntry| {
            let mut set = CpuSet::new();
            let is_in =
                |&n: &usize| allowed.is_set(n) && node.path().join(format!("cpu{n}")).exists();
            (0..CpuSet::MAX_CPU).filter(is_in).for_each(|n| set.set(n));
            Self(set)
        };
        let nodes = fs::read_dir(folder).into_iter().flatten().flatten();
        nodes.map(region).filter(|region| region.processors() > 0).collect()
    }

    pub(super) fn processors(&self) -> usize {
        self.0.count() as usize
    }

    pub(super) fn enter(&self) {
        let _ = sched_setaffinity(None, &self.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_region_is_what_is_allowed_of_a_node_that_has_processors() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("online"), "0-3").unwrap();
        for (node, processors) in [0..4, 0..0, 4..8, 12..16].into_iter().enumerate() {
            let node = folder.path().join(format!("node{node}"));
            fs::create_dir(&node).unwrap();
            processors.for_each(|n| fs::create_dir(node.join(format!("cpu{n}"))).unwrap());
        }
        let mut allowed = CpuSet::new();
        (0..4).chain(8..14).for_each(|processor| allowed.set(processor));
        let regions = Region::listed_in(folder.path(), &allowed);
        let mut sizes: Vec<_> = regions.iter().map(Region::processors).collect();
        sizes.sort_unstable();
        assert_eq!(sizes, [2, 4]);
        assert!(Region::listed_in(&folder.path().join("none"), &allowed).is_empty());
    }
}
