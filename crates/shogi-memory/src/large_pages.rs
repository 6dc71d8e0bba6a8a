//! Windows' large pages. Unlike Linux's, they cannot be asked for after the allocation.

use std::{
    mem::MaybeUninit,
    ops::{Deref, DerefMut},
    ptr::NonNull,
};

/// Values on large pages, which are never swapped out.
#[derive(Debug)]
pub struct LargePages<T> {
    values: NonNull<[T]>,
    pages: system::Pages,
}

// SAFETY: it owns its values, as a `Box` does.
unsafe impl<T: Send> Send for LargePages<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for LargePages<T> {}

impl<T> LargePages<MaybeUninit<T>> {
    /// Room for `length` values, or nothing if the system says no. Only Windows ever says yes, to a
    /// user who has the right to lock pages in memory, and while it has enough in one piece.
    pub fn new_uninit(length: usize) -> Option<Self> {
        const { assert!(!std::mem::needs_drop::<T>() && align_of::<T>() <= 4096) };
        let (pages, start) = system::Pages::new(length.checked_mul(size_of::<T>())?)?;
        Some(Self { values: NonNull::slice_from_raw_parts(start.cast(), length), pages })
    }

    /// The values, once they are written.
    ///
    /// # Safety
    /// Every one of them must have been.
    pub unsafe fn assume_init(self) -> LargePages<T> {
        let values = NonNull::slice_from_raw_parts(self.values.cast(), self.values.len());
        LargePages { values, pages: self.pages }
    }
}

impl<T> Deref for LargePages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the pages hold that many aligned values, which are `MaybeUninit` until they are
        // written, and last as long as `self`.
        unsafe { self.values.as_ref() }
    }
}

impl<T> DerefMut for LargePages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above, and nothing else points to them.
        unsafe { self.values.as_mut() }
    }
}

#[cfg(not(windows))]
mod system {
    /// There are none, so code that provides for them costs nothing.
    #[derive(Debug)]
    pub(super) enum Pages {}

    impl Pages {
        pub(super) fn new(_bytes: usize) -> Option<(Self, std::ptr::NonNull<u8>)> {
            None
        }
    }
}

#[cfg(windows)]
mod system {
    use std::{
        os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle},
        ptr::{NonNull, null, null_mut},
    };

    use windows_sys::Win32::{
        Security::{
            AdjustTokenPrivileges, LookupPrivilegeValueW, SE_LOCK_MEMORY_NAME,
            SE_PRIVILEGE_ENABLED, TOKEN_ADJUST_PRIVILEGES, TOKEN_PRIVILEGES,
        },
        System::{
            Memory::{
                GetLargePageMinimum, MEM_COMMIT, MEM_LARGE_PAGES, MEM_RELEASE, MEM_RESERVE,
                PAGE_READWRITE, VirtualAlloc, VirtualFree,
            },
            Threading::{GetCurrentProcess, OpenProcessToken},
        },
    };

    #[derive(Debug)]
    pub(super) struct Pages(NonNull<u8>);

    impl Pages {
        pub(super) fn new(bytes: usize) -> Option<(Self, NonNull<u8>)> {
            // SAFETY: it takes no arguments.
            let bytes = bytes.checked_next_multiple_of(unsafe { GetLargePageMinimum() })?;
            claim_right_to_lock();
            let kind = MEM_RESERVE | MEM_COMMIT | MEM_LARGE_PAGES;
            // SAFETY: with no address given, the system chooses memory that nothing else uses.
            let start = NonNull::new(unsafe { VirtualAlloc(null(), bytes, kind, PAGE_READWRITE) })?;
            Some((Self(start.cast()), start.cast()))
        }
    }

    impl Drop for Pages {
        fn drop(&mut self) {
            // SAFETY: `VirtualAlloc` gave this address, and its owner is done with it.
            unsafe { VirtualFree(self.0.as_ptr().cast(), 0, MEM_RELEASE) };
        }
    }

    /// A right that the user has is still off until the process turns it on. If that fails, so does
    /// the allocation.
    fn claim_right_to_lock() {
        let mut rights = TOKEN_PRIVILEGES { PrivilegeCount: 1, ..TOKEN_PRIVILEGES::default() };
        rights.Privileges[0].Attributes = SE_PRIVILEGE_ENABLED;
        let mut token = null_mut();
        // SAFETY: each pointer is to a local of the right type, or null where that is allowed. The
        // token is owned only once it is open.
        unsafe {
            let right = &raw mut rights.Privileges[0].Luid;
            if LookupPrivilegeValueW(null(), SE_LOCK_MEMORY_NAME, right) != 0
                && OpenProcessToken(GetCurrentProcess(), TOKEN_ADJUST_PRIVILEGES, &raw mut token)
                    != 0
            {
                let token = OwnedHandle::from_raw_handle(token);
                let (token, rights) = (token.as_raw_handle(), &raw const rights);
                AdjustTokenPrivileges(token, 0, rights, 0, null_mut(), null_mut());
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn they_hold_the_same_values_as_a_plain_vector_or_are_refused() {
        let given = LargePages::new_uninit(300_001).map(|mut room| {
            room.fill(MaybeUninit::new(7_u64));
            // SAFETY: each has just been written.
            unsafe { room.assume_init() }.to_vec()
        });
        assert!(given.is_none_or(|values| cfg!(windows) && values == vec![7; 300_001]));
        assert!(LargePages::<MaybeUninit<u64>>::new_uninit(usize::MAX / 16).is_none());
    }
}
