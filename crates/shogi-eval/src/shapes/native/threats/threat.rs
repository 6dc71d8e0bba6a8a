//! The facts that threat inputs state, and their numbers.

use Digit::{Choice, Count};

/// One part of a [`Threat`], with how many values it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Digit {
    /// One of several things that have no order.
    Choice(u16),
    /// An amount, in which the last value also stands for all greater ones.
    Count(u16),
}

const FLAG: Digit = Count(2);

impl Digit {
    const fn values(self) -> u16 {
        let (Choice(values) | Count(values)) = self;
        values
    }
}

macro_rules! aspects {
    ($($(#[$doc:meta])* $name:ident: $digits:expr,)+) => {
        /// What a [`Threat`] is about. Each speaks of one side, the defender, and lists its digits.
        ///
        /// Directions are those of the defender's [`View`](crate::native::View). The kings count among
        /// the pieces that attack or guard a square, except where the squares round a king are told of.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Aspect { $($(#[$doc])* $name),+ }

        impl Aspect {
            const ALL: &[Self] = &[$(Self::$name),+];
            const COUNT: usize = Self::ALL.len();

            #[inline(always)]
            const fn digits(self) -> &'static [Digit] {
                match self { $(Self::$name => &$digits),+ }
            }
        }
    };
}

aspects! {
    /// For each of the king's eight neighbours, whether it can go there.
    Flights: [FLAG; 8],
    /// How many of those there are, and how many such squares two steps away.
    FlightCounts: [Count(4), Count(10)],
    /// An attacked neighbour of the king: its direction; whether it holds nothing, a defender or
    /// an attacker; whether it is attacked twice; and its guards.
    Neighbour: [Choice(8), Choice(3), FLAG, Count(3)],
    /// The squares two steps from the king: how many are attacked, and how many more than guarded.
    Approaches: [Count(9), Count(6)],
    /// For each kind in the attacker's hand, whether it can be dropped with check and not be taken.
    SafeDrops: [FLAG; 7],
    /// The same for drops that one guard could take, which would then be taken in turn.
    SupportedDrops: [FLAG; 7],
    /// Whether a knight, silver, gold, bishop and rook can each check safely from the board.
    SafeChecks: [FLAG; 5],
    /// The best safe drop beside the king: 4 if it leaves no flight, and one less for each.
    MatingNet: [Count(5)],
    /// An attacked piece: its kind; whether its cheapest attacker is a pawn, a lance or knight, a
    /// general or something dearer; whether it is attacked twice; and its guards.
    Attacked: [Choice(14), Choice(4), FLAG, Count(3)],
    /// A bishop, rook, horse or dragon, and the squares to which it can go and not be attacked by
    /// anything cheaper.
    Mobility: [Choice(4), Count(16)],
    /// The generals and major pieces that nothing guards, the pieces that are pinned, and whether
    /// the attacker has a discovered check.
    Looseness: [Count(5), Count(3), FLAG],
    /// The squares of the defender's camp that are attacked, and those attacked more than guarded.
    Invasion: [Count(9), Count(6)],
    /// Whether a pawn, a lance or knight, a silver, a bishop and a rook can each move to one of the
    /// latter. The last two need it unguarded.
    Breaches: [FLAG; 5],
    /// The lances and knights, the generals and the major pieces that a pawn can be safely dropped
    /// or pushed to attack.
    PawnStrikes: [Count(3); 3],
    /// Whether a knight, silver, bishop and rook can each be dropped safely to attack two pieces
    /// that are worth taking, or such a piece and the king.
    Forks: [FLAG; 4],
    /// An attacked pawn, lance or knight, general or major piece, and its square.
    Target: [Choice(4), Choice(81)],
    /// An attacked piece other than a pawn: its kind; the squares to which it can flee; whether
    /// something cheaper attacks it; and whether it is guarded.
    Escapes: [Choice(14), Count(3), FLAG, FLAG],
    /// A piece that stands in the way forward of one of the defender's major pieces: that bishop,
    /// rook, horse or dragon; its own kind, with all golds as one; whether it is the attacker's; its
    /// rank, in twos; and whether the side that does not own it has a further attack on it.
    Blocker: [Choice(4), Choice(10), FLAG, Choice(4), FLAG],
    /// An attacked square two steps from the king, told of as a [`Self::Neighbour`] is.
    Approach: [Choice(16), Choice(3), FLAG, Count(3)],
    /// Where the king can get in four safe steps: to how many squares, in twos, and to which rank
    /// from its own edge.
    Room: [Count(16), Count(9)],
}

impl Aspect {
    const fn size(self) -> u16 {
        let (digits, mut size, mut place) = (self.digits(), 1, 0);
        while place < digits.len() {
            size *= digits[place].values();
            place += 1;
        }
        size
    }
}

/// The number of each aspect's first threat, and after the last how many there are.
const STARTS: [u16; Aspect::COUNT + 1] = {
    let (mut starts, mut index) = ([0; Aspect::COUNT + 1], 0);
    while index < Aspect::COUNT {
        starts[index + 1] = starts[index] + Aspect::ALL[index].size();
        index += 1;
    }
    starts
};

/// The threats against one side.
pub(super) const PER_SIDE: u16 = STARTS[Aspect::COUNT];

/// A fact about the danger that one side is in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Threat {
    /// Whether that side is to move.
    pub against_mover: bool,
    /// What it is about.
    pub aspect: Aspect,
    /// The aspect's digits, each with its value.
    pub digits: Vec<(Digit, u16)>,
}

impl Threat {
    /// The number of threats.
    pub const COUNT: usize = 2 * PER_SIDE as usize;

    /// Every threat, in the order of their numbers.
    pub fn all() -> impl Iterator<Item = Self> {
        let of_side = |against_mover| {
            Aspect::ALL.iter().flat_map(move |&aspect| {
                (0..aspect.size()).map(move |mut rest| {
                    let next_value = |&digit: &Digit| {
                        let value = rest % digit.values();
                        rest /= digit.values();
                        (digit, value)
                    };
                    let digits = aspect.digits().iter().map(next_value).collect();
                    Self { against_mover, aspect, digits }
                })
            })
        };
        of_side(true).chain(of_side(false))
    }
}

impl Aspect {
    /// The place among this aspect's threats of the one with `values`. The first is the lowest.
    #[inline(always)]
    pub(super) fn place<const N: usize>(self, values: [u32; N]) -> u32 {
        let mut place = 0;
        for digit in (0..N).rev() {
            let size = u32::from(self.digits()[digit].values());
            place = place * size + values[digit].min(size - 1);
        }
        place
    }

    #[inline(always)]
    pub(super) fn start(self) -> u16 {
        STARTS[self as usize]
    }
}
