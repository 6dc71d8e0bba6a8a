//! Keeping threads near their memory, on a machine that has several memory nodes (NUMA).
//!
//! A *region* is the processors that one thread can be confined to without losing any that are as
//! near its memory: a node, or on Windows the part of a node that lies in one processor group.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(windows)]
mod windows;

use std::sync::LazyLock;

#[cfg(target_os = "linux")]
use self::linux::Region;
#[cfg(windows)]
use self::windows::Region;

#[cfg(not(any(target_os = "linux", windows)))]
enum Region {}

#[cfg(not(any(target_os = "linux", windows)))]
impl Region {
    fn all() -> Vec<Self> {
        Vec::new()
    }

    fn processors(&self) -> usize {
        match *self {}
    }

    fn enter(&self) {}
}

/// Confines the calling thread, which is number `thread` of `count`, to its share of the machine.
/// It does nothing if one region could hold them all, or if the system says no.
///
/// Call it before the thread first writes its own memory.
pub fn place_thread(thread: usize, count: usize) {
    static REGIONS: LazyLock<Vec<Region>> = LazyLock::new(Region::all);
    let sizes: Vec<_> = REGIONS.iter().map(Region::processors).collect();
    if let Some(region) = region_of(thread, count, &sizes) {
        REGIONS[region].enter();
    }
}

/// Deals the threads out in proportion to the regions' `sizes`. Fewer threads are left to the
/// system, as several engines may share the machine and would all choose the same region.
fn region_of(thread: usize, count: usize, sizes: &[usize]) -> Option<usize> {
    if sizes.len() < 2 || sizes.iter().any(|&size| size >= count) {
        return None;
    }
    let processor = thread * sizes.iter().sum::<usize>() / count;
    let mut end = 0;
    sizes.iter().position(|size| {
        end += size;
        processor < end
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shares(count: usize, sizes: &[usize]) -> Vec<usize> {
        let regions: Vec<_> = (0..count).map(|thread| region_of(thread, count, sizes)).collect();
        (0..sizes.len()).map(|at| regions.iter().filter(|&&one| one == Some(at)).count()).collect()
    }

    #[test]
    fn threads_are_dealt_out_in_proportion() {
        assert_eq!(shares(128, &[64, 64]), [64, 64]);
        assert_eq!(shares(72, &[64, 32]), [48, 24]);
        assert_eq!(shares(1024, &[8, 8, 8, 8]), [256; 4]);
    }

    #[test]
    fn threads_that_one_region_can_hold_are_left_alone() {
        assert_eq!(shares(64, &[64, 32]), [0, 0]);
        assert_eq!(shares(64, &[2]), [0]);
    }

    #[test]
    fn entering_a_region_leaves_a_thread_no_more_than_its_processors() {
        for region in Region::all() {
            let size = region.processors();
            let enter = move || {
                region.enter();
                std::thread::available_parallelism().unwrap().get()
            };
            let left = std::thread::spawn(enter).join().unwrap();
            // Windows counts the whole group.
            assert!(size > 0 && (left <= size || cfg!(windows)), "{left} of {size}");
        }
    }
}
