//! Large allocations.

#![allow(unsafe_code)]

use std::{
    collections::TryReserveError,
    mem::MaybeUninit,
    ops::{Deref, DerefMut},
};

use shogi_memory::LargePages;

use crate::threads::Threads;

/// Values that all threads share, in the best memory that could be had.
pub(crate) enum Shared<T> {
    Heap(Box<[T]>),
    Large(LargePages<T>),
}

impl<T> Deref for Shared<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(values) => values,
            Self::Large(values) => values,
        }
    }
}

impl<T> DerefMut for Shared<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(values) => values,
            Self::Large(values) => values,
        }
    }
}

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

/// The same, with a length that spares look-ups their bounds checks.
pub(crate) fn allocate_array<T, const LENGTH: usize>(
    value: impl FnMut() -> T,
) -> Result<Box<[T; LENGTH]>, TryReserveError> {
    Ok(allocate(LENGTH, value)?.try_into().ok().expect("that is its length"))
}

/// `length` values, written by all `threads` together. The first write to a page is the slow part.
pub(crate) fn allocate_on<T: Send>(
    threads: &Threads,
    length: usize,
    value: impl Fn() -> T + Sync,
) -> Result<Shared<T>, TryReserveError> {
    let fill = |room: &mut [MaybeUninit<T>]| threads.fill(room, || MaybeUninit::new(value()));
    if let Some(mut room) = LargePages::new_uninit(length) {
        fill(&mut room);
        // SAFETY: `fill` has returned, so it has written every value.
        return Ok(Shared::Large(unsafe { room.assume_init() }));
    }
    let mut values = reserve(length)?;
    fill(&mut values.spare_capacity_mut()[..length]);
    // SAFETY: `fill` has returned, so it has written each of the first `length` values.
    unsafe { values.set_len(length) };
    Ok(Shared::Heap(values.into_boxed_slice()))
}

fn reserve<T>(length: usize) -> Result<Vec<T>, TryReserveError> {
    let mut values = Vec::new();
    values.try_reserve_exact(length)?;
    shogi_memory::ask_for_huge_pages(values.spare_capacity_mut());
    Ok(values)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn huge_pages_leave_the_same_values_as_a_plain_vector() {
        let values = allocate(1 << 20, || 7_u64).unwrap();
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
