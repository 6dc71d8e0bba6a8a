//! The threats that hold in one position.

use super::threat::{Aspect, PER_SIDE};
use crate::memory::Block;

/// A threat's weights for some neurons: bytes for the mover's view, and for the opponent's.
pub(crate) type ThreatRow = [Block; 2];

/// A middle game has about 35 threats. In the rare position with more than this, the rest are left
/// out.
const MOST: usize = 90;

/// The numbers of the [`Threat`](super::Threat)s that hold in a position. Those whose digits are
/// all zero are left out, unless they speak of one piece or square.
#[derive(Clone, Copy, Debug)]
pub struct Threats {
    length: u16,
    /// The last is where those that are left out get written.
    numbers: [u16; MOST + 1],
}

impl Threats {
    pub(super) const NONE: Self = Self { length: 0, numbers: [0; _] };

    /// Their places in [`Threat::all`](super::Threat::all).
    #[inline(always)]
    pub fn as_slice(&self) -> &[u16] {
        &self.numbers[..MOST.min(self.length.into())]
    }
}

/// Adds threats against one side to a list.
pub(super) struct ThreatWriter<'a> {
    threats: &'a mut Threats,
    /// The number of the first threat against this side.
    first: u16,
    /// The rows to send for as their threats are found.
    rows: &'a [ThreatRow],
}

impl<'a> ThreatWriter<'a> {
    #[inline(always)]
    pub(super) fn new(
        threats: &'a mut Threats,
        against_mover: bool,
        rows: &'a [ThreatRow],
    ) -> Self {
        Self { threats, first: if against_mover { 0 } else { PER_SIDE }, rows }
    }

    /// Adds the threat with these `values`, unless all are zero.
    #[inline(always)]
    pub(super) fn values<const N: usize>(&mut self, aspect: Aspect, values: [u32; N]) {
        self.flags(aspect, aspect.place(values));
    }

    /// The same for an aspect whose digits are the bits of `flags`.
    #[inline(always)]
    pub(super) fn flags(&mut self, aspect: Aspect, flags: u32) {
        self.push(aspect, flags, flags != 0);
    }

    /// Adds a threat about one piece or square.
    #[inline(always)]
    pub(super) fn item<const N: usize>(&mut self, aspect: Aspect, values: [u32; N]) {
        self.item_if(true, aspect, values);
    }

    /// The same, if it is `wanted`.
    #[inline(always)]
    pub(super) fn item_if<const N: usize>(
        &mut self,
        wanted: bool,
        aspect: Aspect,
        values: [u32; N],
    ) {
        self.push(aspect, aspect.place(values), wanted);
    }

    /// Writes whether or not the threat is `wanted`, as a branch could not be predicted.
    #[inline(always)]
    fn push(&mut self, aspect: Aspect, place: u32, wanted: bool) {
        let Threats { length, numbers } = self.threats;
        let number = self.first + aspect.start() + place as u16;
        numbers[MOST.min((*length).into())] = number;
        *length += u16::from(wanted);
        if let Some([ours, theirs]) = self.rows.get(usize::from(number)) {
            shogi_memory::prefetch(ours);
            shogi_memory::prefetch(theirs);
        }
    }
}
