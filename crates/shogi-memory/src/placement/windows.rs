//! Windows numbers processors within groups of at most 64. Before Windows 11, a thread stays in its
//! program's first group unless it is moved.

use std::{collections::BTreeMap, ptr::null_mut};

use windows_sys::Win32::System::{
    Kernel::PROCESSOR_NUMBER,
    SystemInformation::GROUP_AFFINITY,
    Threading::{
        GetActiveProcessorCount, GetActiveProcessorGroupCount, GetCurrentThread,
        GetNumaProcessorNodeEx, SetThreadGroupAffinity,
    },
};

pub(super) struct Region(GROUP_AFFINITY);

impl Region {
    pub(super) fn all() -> Vec<Self> {
        let mut masks = BTreeMap::<_, usize>::new();
        // SAFETY: it takes no arguments.
        for group in 0..unsafe { GetActiveProcessorGroupCount() } {
            // SAFETY: any number will do.
            for number in 0..unsafe { GetActiveProcessorCount(group) }.min(usize::BITS) {
                let processor =
                    PROCESSOR_NUMBER { Group: group, Number: number as u8, Reserved: 0 };
                let mut node = 0;
                // SAFETY: both pointers are to locals of the right type. If it fails, the group
                // counts as one node.
                unsafe { GetNumaProcessorNodeEx(&raw const processor, &raw mut node) };
                *masks.entry((group, node)).or_default() |= 1 << number;
            }
        }
        let region =
            |((group, _), mask)| GROUP_AFFINITY { Mask: mask, Group: group, Reserved: [0; 3] };
        masks.into_iter().map(region).map(Self).collect()
    }

    pub(super) fn processors(&self) -> usize {
        self.0.Mask.count_ones() as usize
    }

    pub(super) fn enter(&self) {
        // SAFETY: the affinity is only read, and the old one is not asked for.
        unsafe { SetThreadGroupAffinity(GetCurrentThread(), &raw const self.0, null_mut()) };
    }
}
