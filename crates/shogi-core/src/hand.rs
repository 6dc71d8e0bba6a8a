//! Captured pieces.

use std::fmt;

use crate::PieceKind;

indexed_enum! {
    /// A kind that can be held in hand. It has the same index as its [`PieceKind`].
    #[allow(missing_docs)]
    HandKind { Pawn, Lance, Knight, Silver, Bishop, Rook, Gold }
}

impl PieceKind {
    /// What a capture of this kind puts in the hand; nothing for a king.
    #[inline(always)]
    pub const fn in_hand(self) -> Option<HandKind> {
        HandKind::from_index(self.index() & 7)
    }
}

impl HandKind {
    /// The kinds from rook down to pawn, the order in which hands are written.
    pub const BY_VALUE: [Self; Self::COUNT] =
        [Self::Rook, Self::Bishop, Self::Gold, Self::Silver, Self::Knight, Self::Lance, Self::Pawn];

    /// The kind of the piece once it is dropped.
    #[inline(always)]
    pub const fn on_board(self) -> PieceKind {
        PieceKind::from_index(self.index()).unwrap()
    }

    /// How many of this kind a shogi set has.
    #[inline(always)]
    pub const fn in_set(self) -> u8 {
        const IN_SET: [u8; HandKind::COUNT] = [18, 4, 4, 4, 2, 2, 4];
        IN_SET[self.index()]
    }

    /// The most of this kind that a position may have, on the board and in both hands together.
    /// Board editors allow more than a set has.
    #[inline(always)]
    pub const fn limit(self) -> u8 {
        if matches!(self, Self::Pawn) { 36 } else { 7 }
    }

    /// Where this kind's counter starts: the pawn's is eight bits wide and the others four.
    #[inline(always)]
    const fn shift(self) -> u32 {
        const SHIFTS: [u32; HandKind::COUNT] = [0, 8, 12, 16, 20, 24, 28];
        SHIFTS[self.index()]
    }

    /// The counter without its top bit, which is the spare one.
    #[inline(always)]
    const fn mask(self) -> u32 {
        if matches!(self, Self::Pawn) { 0x7f } else { 7 }
    }
}

/// The pieces one player holds: seven counters in one word, with a spare bit above each.
///
/// ```
/// use shogi_core::{Hand, HandKind};
///
/// let two_pawns = Hand::EMPTY.holding(HandKind::Pawn, 2);
/// let and_a_gold = two_pawns.holding(HandKind::Gold, 1);
/// assert!(and_a_gold.dominates(two_pawns));
/// assert!(!two_pawns.dominates(and_a_gold));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Hand(u32);

impl Hand {
    /// Nothing held.
    pub const EMPTY: Self = Self(0);

    const SPARE_BITS: u32 = 0x8888_8880;

    /// The hand in 32 bits, for a table.
    #[inline(always)]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// The hand whose [`Self::to_bits`] is `bits`, if there is one.
    ///
    /// ```
    /// use shogi_core::{Hand, HandKind};
    ///
    /// let hand = Hand::EMPTY.holding(HandKind::Pawn, 36).holding(HandKind::Gold, 7);
    /// assert_eq!(Hand::from_bits(hand.to_bits()), Some(hand));
    /// assert_eq!(Hand::from_bits(hand.to_bits() + 1), None);
    /// ```
    #[inline(always)]
    pub const fn from_bits(bits: u32) -> Option<Self> {
        let is_valid = bits & Self::SPARE_BITS == 0 && bits as u8 <= HandKind::Pawn.limit();
        if is_valid { Some(Self(bits)) } else { None }
    }

    /// How many pieces of `kind` are held.
    #[inline(always)]
    pub const fn count(self, kind: HandKind) -> u8 {
        (self.0 >> kind.shift() & kind.mask()) as u8
    }

    /// Whether at least one piece of `kind` is held.
    #[inline(always)]
    pub const fn has(self, kind: HandKind) -> bool {
        self.count(kind) > 0
    }

    /// Whether nothing is held.
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// This hand with `count` pieces of `kind`, or with the whole set of them if that is fewer.
    #[deprecated(note = "a position may have more pieces than a set: use `holding`")]
    #[must_use]
    pub const fn with_count(self, kind: HandKind, count: u8) -> Self {
        self.holding(kind, if count < kind.in_set() { count } else { kind.in_set() })
    }

    /// This hand with `count` pieces of `kind`, or with [`HandKind::limit`] if that is fewer.
    #[inline(always)]
    #[must_use]
    pub const fn holding(self, kind: HandKind, count: u8) -> Self {
        let count = if count < kind.limit() { count } else { kind.limit() };
        Self(self.0 & !(kind.mask() << kind.shift()) | (count as u32) << kind.shift())
    }

    /// Whether this hand holds at least as many of every kind as `other`.
    #[inline(always)]
    pub const fn dominates(self, other: Self) -> bool {
        // A counter that is too small borrows from the spare bit above it.
        self.0.wrapping_sub(other.0) & Self::SPARE_BITS == 0
    }

    /// The larger count of each kind.
    #[inline(always)]
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        let ours = self.counters_at_least(other);
        Self(self.0 & ours | other.0 & !ours)
    }

    /// The smaller count of each kind.
    #[inline(always)]
    #[must_use]
    pub const fn intersection(self, other: Self) -> Self {
        let theirs = self.counters_at_least(other);
        Self(self.0 & !theirs | other.0 & theirs)
    }

    /// A mask of the counters in which this hand holds at least as many as `other`.
    #[inline(always)]
    const fn counters_at_least(self, other: Self) -> u32 {
        let survivors = ((self.0 | Self::SPARE_BITS) - other.0) & Self::SPARE_BITS;
        survivors - ((survivors & !0xff) >> 3 | (survivors & 0xff) >> 7)
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, kind: HandKind) {
        self.0 += 1 << kind.shift();
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, kind: HandKind) {
        debug_assert!(self.has(kind));
        self.0 -= 1 << kind.shift();
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let held = HandKind::BY_VALUE.into_iter().filter(|&kind| self.has(kind));
        formatter.debug_map().entries(held.map(|kind| (kind, self.count(kind)))).finish()
    }
}
