//! Finding the threats of a position.

use arrayvec::ArrayVec;
use shogi_core::{
    Bitboard, Color, HandKind, Movement, Piece, PieceKind, Position, Square, attacks,
};

use super::{
    attack_map::AttackMap,
    threat::{Aspect, PER_SIDE},
    zones::{ZONES, Zones},
};
use crate::transformer::features::HOME;

/// Of one side's attacked pieces and of its major ones, no more than these count.
const MOST_ATTACKED: usize = 6;
const MOST_MAJORS: usize = 4;

/// Each side has a threat for each of those, for eight neighbours, and for twelve other aspects.
const CAPACITY: usize = 2 * (MOST_ATTACKED + MOST_MAJORS + 8 + 12);

/// The numbers of the [`Threat`](super::Threat)s that hold in a position. Those whose digits are
/// all zero are left out, unless they speak of one piece or square.
#[derive(Clone, Copy, Debug)]
pub struct Threats {
    length: u16,
    numbers: [u16; CAPACITY],
}

type Majors = ArrayVec<(PieceKind, Bitboard), MOST_MAJORS>;

/// One side of a position.
struct Side {
    color: Color,
    /// A missing king is taken to be at home.
    king: Square,
    map: AttackMap,
    majors: Majors,
}

impl Side {
    #[inline(always)]
    fn new(position: &Position, color: Color) -> Self {
        let mut majors = Majors::new();
        let map = AttackMap::new(position, color, |kind, attacked| {
            let _ = majors.try_push((kind, attacked));
        });
        Self { color, king: position.king(color).unwrap_or(HOME.relative_to(color)), map, majors }
    }
}

impl Threats {
    /// The most that hold at once.
    pub const MAX: usize = CAPACITY;

    /// The threats against both sides of `position`.
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let mut threats = Self { length: 0, numbers: [0; CAPACITY] };
        let us = position.side_to_move();
        let sides = [Side::new(position, us), Side::new(position, !us)];
        let zones = &*ZONES;
        for index in 0..2 {
            let (defender, attacker) = (&sides[index], &sides[1 - index]);
            let first = index as u16 * PER_SIDE;
            let mut survey =
                Survey { position, defender, attacker, zones, first, threats: &mut threats };
            survey.king();
            survey.pieces();
        }
        threats
    }

    /// Their places in [`Threat::all`](super::Threat::all).
    #[inline(always)]
    pub fn as_slice(&self) -> &[u16] {
        &self.numbers[..self.length.into()]
    }
}

/// The search for the threats against one side.
struct Survey<'a> {
    position: &'a Position,
    defender: &'a Side,
    attacker: &'a Side,
    zones: &'a Zones,
    /// The number of the first threat against this side.
    first: u16,
    threats: &'a mut Threats,
}

impl Survey<'_> {
    #[inline(always)]
    fn king(&mut self) {
        let Self { position, defender, attacker, .. } = *self;
        let (attack, guard, king) = (&attacker.map, &defender.map, defender.king);
        let (ring, empty) = (attacks::king(king), !position.occupied());
        let own = position.occupied_by(defender.color);
        let compass = Compass::new(defender.color, king);

        let flights = ring - own - attack.once;
        self.note_unless_zero(Aspect::Flights, compass.directions(flights));
        for square in ring & attack.once {
            let occupant = position
                .piece_on(square)
                .map_or(0, |piece| if piece.color() == defender.color { 1 } else { 2 });
            let direction = compass.directions(Bitboard::of(square)).trailing_zeros();
            let guards = holds(guard.once, square) + holds(guard.twice, square);
            self.list(
                Aspect::Neighbour,
                [direction, occupant, holds(attack.twice, square), guards],
            );
        }

        let zone = self.zones.around[king];
        let approaches = zone - ring - Bitboard::of(king);
        let outnumbered = (attack.once - guard.once) | (attack.twice - guard.twice);
        let counts = [(approaches & attack.once).len(), (approaches & outnumbered).len()];
        self.note(Aspect::Approaches, counts);
        self.note(Aspect::Holes, [(zone & (empty - guard.once)).len()]);
        self.checks(flights);
    }

    #[inline(always)]
    fn checks(&mut self, flights: Bitboard) {
        let Self { position, defender, attacker, .. } = *self;
        let (attack, guard, king) = (&attacker.map, &defender.map, defender.king);
        let (ring, occupied) = (attacks::king(king), position.occupied());

        // A piece checks from where the same piece of the king's colour, on its square, attacks.
        let mut checks = [Bitboard::EMPTY; HandKind::COUNT];
        for kind in HandKind::ALL {
            checks[kind] = attacks::of(Piece::new(defender.color, kind.on_board()), king, occupied);
        }
        checks[HandKind::Pawn] &= self.pawn_files();

        let safe = !(occupied | guard.once | (ring - attack.once));
        let supported = (attack.once & guard.once) - guard.twice - occupied;
        let (mut safe_kinds, mut supported_kinds, mut held) = (0, 0, 0);
        for kind in HandKind::ALL {
            safe_kinds |= u32::from(checks[kind].intersects(safe)) << kind.index();
            supported_kinds |= u32::from(checks[kind].intersects(supported)) << kind.index();
            held |= u32::from(position.hand(attacker.color).has(kind)) << kind.index();
        }
        self.note_unless_zero(Aspect::SafeDrops, safe_kinds & held);
        self.note_unless_zero(Aspect::SupportedDrops, supported_kinds & held);
        self.note_unless_zero(Aspect::WantedDrops, safe_kinds & !held);

        // A piece that moves beside the king needs another to guard it there.
        let landing = !(position.occupied_by(attacker.color) | guard.once | (ring - attack.twice));
        let can_check =
            |kind: HandKind, reach| u32::from((checks[kind] & reach).intersects(landing));
        let movers = [
            can_check(HandKind::Knight, attack.by_knight),
            can_check(HandKind::Silver, attack.by_silver),
            can_check(HandKind::Gold, attack.by_gold),
            can_check(HandKind::Bishop, attack.by_bishop),
            can_check(HandKind::Rook, attack.by_rook),
        ];
        self.note(Aspect::SafeChecks, movers);

        let mut fewest = 4;
        for square in safe & ring {
            for kind in [HandKind::Gold, HandKind::Silver, HandKind::Bishop, HandKind::Rook] {
                if held >> kind.index() & 1 != 0 && checks[kind].contains(square) {
                    let piece = Piece::new(attacker.color, kind.on_board());
                    let covered = attacks::of(piece, square, occupied - Bitboard::of(king));
                    fewest = (flights - covered).len().min(fewest);
                }
            }
        }
        self.note(Aspect::MatingNet, [4 - fewest]);
    }

    #[inline(always)]
    fn pieces(&mut self) {
        let Self { position, defender, attacker, .. } = *self;
        let attack = &attacker.map;
        let with_king = |side: &Side| {
            let ring = attacks::king(side.king);
            (side.map.once | ring, side.map.twice | (side.map.once & ring))
        };
        let ((attacked, attacked_twice), (guarded, guarded_twice)) =
            (with_king(attacker), with_king(defender));
        let outnumbered = (attacked - guarded) | (attacked_twice - guarded_twice);
        let own = position.occupied_by(defender.color);
        let pawns = own & position.moving_as(Movement::Pawn);
        let pieces = own - pawns - Bitboard::of(defender.king);
        let by_minor = attack.by_pawn | attack.by_lance | attack.by_knight;
        let by_general = by_minor | attack.by_silver | attack.by_gold;

        // A pawn that is attacked and well guarded is too common to mention.
        for square in ((pieces & attacked) | (pawns & outnumbered)).take(MOST_ATTACKED) {
            let kind = position.piece_on(square).map_or(0, |piece| piece.kind() as u32);
            let cheapest = 3
                - holds(attack.by_pawn, square)
                - holds(by_minor, square)
                - holds(by_general, square);
            let guards = holds(guarded, square) + holds(guarded_twice, square);
            self.list(Aspect::Attacked, [kind, cheapest, holds(attacked_twice, square), guards]);
        }
        for &(kind, reach) in &defender.majors {
            let class =
                u32::from(kind.unpromoted() == PieceKind::Rook) + 2 * u32::from(kind.is_promoted());
            self.list(Aspect::Mobility, [class, (reach - own - by_general).len()]);
        }

        let small = position.moving_as(Movement::Lance) | position.moving_as(Movement::Knight);
        let shields = position.shields(defender.color);
        let discovers = u32::from(!(shields - own).is_empty());
        let loose = (pieces - small - guarded).len();
        self.note(Aspect::Looseness, [loose, (shields & own).len(), discovers]);

        let camp = Bitboard::promotion_zone(attacker.color);
        let has = |kind| u32::from(position.hand(attacker.color).has(kind));
        let holes = (camp - position.occupied() - guarded).len();
        self.note(Aspect::Camp, [holes / 2, has(HandKind::Bishop), has(HandKind::Rook)]);
        self.note(Aspect::Invasion, [(camp & attacked).len(), (camp & outnumbered).len()]);

        let files = self.pawn_files();
        let last_rank = self.zones.last_rank[attacker.color];
        let struck = (files - position.occupied() - last_rank).advanced(attacker.color) & pieces;
        let king_files = (files & self.zones.files[defender.king]).len();
        self.note(Aspect::PawnDrops, [has(HandKind::Pawn), struck.len(), king_files]);
    }

    /// The files on which the attacker has no pawn.
    #[inline(always)]
    fn pawn_files(&self) -> Bitboard {
        let attackers = self.position.occupied_by(self.attacker.color);
        (attackers & self.position.moving_as(Movement::Pawn)).open_files()
    }

    /// Adds the threat with these `values`, unless all are zero.
    #[inline(always)]
    fn note<const N: usize>(&mut self, aspect: Aspect, values: [u32; N]) {
        self.note_unless_zero(aspect, aspect.place(values));
    }

    #[inline(always)]
    fn note_unless_zero(&mut self, aspect: Aspect, place: u32) {
        self.push(aspect, place, place != 0);
    }

    /// Adds a threat about one piece or square.
    #[inline(always)]
    fn list<const N: usize>(&mut self, aspect: Aspect, values: [u32; N]) {
        self.push(aspect, aspect.place(values), true);
    }

    /// Writes whether or not the threat is `wanted`, as a branch could not be predicted.
    #[inline(always)]
    fn push(&mut self, aspect: Aspect, place: u32, wanted: bool) {
        let Threats { length, numbers } = self.threats;
        numbers[usize::from(*length)] = self.first + aspect.start() + place as u16;
        *length += u16::from(wanted);
    }
}

#[inline(always)]
fn holds(squares: Bitboard, square: Square) -> u32 {
    squares.contains(square).into()
}

/// Names the neighbours of a king by their direction in its owner's view.
#[derive(Clone, Copy)]
struct Compass {
    king: Square,
    directions: &'static [u8; 512],
}

/// By whether files and ranks are reversed, and by the three-by-three block around a king as it lies
/// in a bitboard: the same block turned to the view, without its centre.
static DIRECTIONS: [[u8; 512]; 4] = {
    let (mut table, mut index) = ([[0; 512]; 4], 0);
    while index < 4 * 512 * 9 {
        let (reversal, block, bit) = (index / 9 / 512, index / 9 % 512, index % 9);
        let file = if reversal & 1 == 0 { bit / 3 } else { 2 - bit / 3 };
        let rank = if reversal & 2 == 0 { bit % 3 } else { 2 - bit % 3 };
        let seen = 3 * file + rank;
        if block >> bit & 1 != 0 && seen != 4 {
            table[reversal][block] |= 1 << (seen - (seen > 4) as usize);
        }
        index += 1;
    }
    table
};

impl Compass {
    #[inline(always)]
    fn new(color: Color, king: Square) -> Self {
        let (turned, mirrored) = (color == Color::White, king.relative_to(color).file() > 5);
        let reversal = usize::from(turned != mirrored) + 2 * usize::from(turned);
        Self { king, directions: &DIRECTIONS[reversal] }
    }

    /// A bit for each of `neighbours`, which are all beside the king.
    #[inline(always)]
    fn directions(self, neighbours: Bitboard) -> u32 {
        let near = (neighbours.bits() << 10 >> self.king.index()) as usize;
        self.directions[near & 0o7 | near >> 6 & 0o70 | near >> 12 & 0o700].into()
    }
}
