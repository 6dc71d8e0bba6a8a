//! What tables that are read at random, and the threads that read them, need from the machine.
//!
//! The hints change speed and never results, so their safe twin is to do nothing.

#![allow(unsafe_code)]

mod large_pages;
mod placement;

use std::{
    alloc::{self, Layout},
    sync::atomic::AtomicU64,
};

pub use self::{large_pages::LargePages, placement::place_thread};

/// `length` zeros whose memory is touched only as it is used, or nothing if it cannot be had.
pub fn zeroed_words(length: usize) -> Option<Box<[AtomicU64]>> {
    if length == 0 {
        return Some(Box::default());
    }
    let layout = Layout::array::<AtomicU64>(length).ok()?;
    // SAFETY: the layout is not empty.
    let start = std::ptr::NonNull::new(unsafe { alloc::alloc_zeroed(layout) })?;
    // SAFETY: the global allocator gave this block for `length` words, and zero is a valid word.
    Some(unsafe {
        Box::from_raw(std::ptr::slice_from_raw_parts_mut(start.as_ptr().cast(), length))
    })
}

/// Asks for huge pages where the system has them, since with small ones nearly every read would
/// miss the TLB. It must come before the memory is first written.
pub fn ask_for_huge_pages<T>(memory: &mut [T]) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = memory.as_mut_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            // SAFETY: the range lies inside `memory`, and this advice leaves its contents alone.
            unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
        }
    }
    let _ = memory;
}

/// Starts to bring what is at `address` into the cache. Any address will do.
#[inline(always)]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch neither reads nor writes.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch neither reads nor writes.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;

    #[test]
    fn hints_leave_the_same_values_as_a_plain_vector() {
        for length in [0, 1, 1 << 20] {
            let mut words = zeroed_words(length).unwrap();
            ask_for_huge_pages(&mut words);
            words.iter().take(3).for_each(|word| prefetch(word));
            let values: Vec<_> = words.iter().map(|word| word.load(Relaxed)).collect();
            assert_eq!(values, vec![0; length]);
        }
    }

    #[test]
    fn an_impossible_size_is_refused() {
        for length in [usize::MAX / 16, usize::MAX] {
            // An allocation that is never used would be optimised away.
            assert!(std::hint::black_box(zeroed_words(length)).is_none());
        }
    }
}
