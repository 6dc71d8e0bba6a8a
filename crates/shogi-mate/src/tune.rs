//! The weights that steer the search. No verdict depends on them.

const WEIGHTS: [u32; 57] = [
    8, 3, 16, 2, 6, 3, 2, 1, 0, 11, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 1, 4, 4, 1, 1, 0, 0, 0, 0, 0, 2,
    2, 2, 0, 0, 0, 0, 0, 0, 0, 2, 1, 1, 4, 2, 2, 2, 0, 0, 0, 2, 1, 2, 2, 2, 0, 0,
];

#[inline(always)]
pub(crate) const fn t(index: usize) -> u32 {
    WEIGHTS[index]
}
