//! A short row of numbers that the compiler keeps in SIMD registers.
//!
//! Every operation works lane by lane or in a fixed order, so all CPUs get the same results.

use std::ops::{Add, AddAssign, Mul};

/// One number for each neuron of a slice.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct Lanes(pub(super) [f32; Lanes::COUNT]);

impl Lanes {
    pub(super) const COUNT: usize = 32;
    pub(super) const ZERO: Self = Self([0.0; Self::COUNT]);

    #[inline(always)]
    pub(super) fn map(self, function: impl Fn(f32) -> f32) -> Self {
        self.zip(self, |value, _| function(value))
    }

    #[inline(always)]
    pub(super) fn zip(mut self, other: Self, function: impl Fn(f32, f32) -> f32) -> Self {
        for lane in 0..Self::COUNT {
            self.0[lane] = function(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    pub(super) fn sum(self) -> f32 {
        let mut quarter = [0.0; 8];
        for (lane, sum) in quarter.iter_mut().enumerate() {
            *sum = (self.0[lane] + self.0[lane + 16]) + (self.0[lane + 8] + self.0[lane + 24]);
        }
        quarter.iter().sum()
    }
}

impl Add for Lanes {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(other, |left, right| left + right)
    }
}

impl AddAssign for Lanes {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        self.zip(other, |left, right| left * right)
    }
}

impl Mul<f32> for Lanes {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self.map(|value| value * factor)
    }
}
