//! Large allocations, and hints to the machine about memory.
//!
//! The hints change speed and never results, so their safe twin is to do nothing.

#![allow(unsafe_code)]

use std::{collections::TryReserveError, mem::MaybeUninit};

use crate::threads::Threads;

/// `length` values, or an error where a plain allocation would abort the program. Every page is
/// written, so none is first touched in the middle of a search.
pub(crate) fn allocate<T>(
    length: usize,
    value: impl FnMut() -> T,
) -> Result<Box<[T]>, TryReserveError> {
    let mut values = reserve(length)?;
    values.resize_with(length, value);
    Ok(values.into_boxed_slice())
}

/// The same, with the writing shared among `threads`. The first write to a page is the slow part.
pub(crate) fn allocate_on<T: Send>(
    threads: &Threads,
    length: usize,
    value: impl Fn() -> T + Sync,
) -> Result<Box<[T]>, TryReserveError> {
    let mut values = reserve(length)?;
    threads.fill(&mut values.spare_capacity_mut()[..length], || MaybeUninit::new(value()));
    // SAFETY: `fill` has returned, so it has written each of the first `length` values.
    unsafe { values.set_len(length) };
    Ok(values.into_boxed_slice())
}

fn reserve<T>(length: usize) -> Result<Vec<T>, TryReserveError> {
    let mut values = Vec::new();
    values.try_reserve_exact(length)?;
    #[cfg(target_os = "linux")]
    ask_for_huge_pages(values.spare_capacity_mut());
    Ok(values)
}

/// Tables are read at random, and with small pages nearly every read would miss the TLB.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages<T>(memory: &mut [T]) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies inside `memory`, and this advice leaves its contents alone.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}

/// Starts to bring `value` into the cache.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    let address = std::ptr::from_ref(value);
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
    use super::*;

    #[test]
    fn hints_leave_the_same_values_as_a_plain_vector() {
        let values = allocate(1 << 20, || 7_u64).unwrap();
        prefetch(&values[12_345]);
        assert_eq!(*values, *vec![7; 1 << 20]);
    }

    #[test]
    fn an_impossible_size_is_an_error() {
        assert!(allocate(usize::MAX / 16, || 0_u64).is_err());
    }

    #[test]
    fn threads_leave_the_same_values_as_a_plain_vector() {
        // Two whole blocks and a part of one.
        let length = (2 << 20) + 5;
        let values = allocate_on(&Threads::new(3).unwrap(), length, || 7_u64).unwrap();
        assert_eq!(*values, *vec![7; length]);
    }
}
