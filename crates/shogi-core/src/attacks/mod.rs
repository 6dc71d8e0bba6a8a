//! The squares that pieces attack. Every table here is built by the compiler.
//!
//! ```
//! use shogi_core::{Bitboard, Piece, Square, attacks};
//!
//! let blocker = Bitboard::of(Square::S1g);
//! let reached: Vec<Square> = attacks::of(Piece::BlackLance, Square::S1i, blocker).collect();
//! assert_eq!(reached, [Square::S1g, Square::S1h]);
//! ```

mod geometry;
mod magic;
mod magic_numbers;

pub(crate) use geometry::on_empty_board;
pub use geometry::{between, ray_through};
pub(crate) use geometry::{lance_ray, near_attackers, origins, steps};
pub use magic::{bishop, rook};

use crate::{Bitboard, Color, Movement, Piece, Square};

/// The squares a king on `from` attacks.
#[inline(always)]
pub fn king(from: Square) -> Bitboard {
    steps(Piece::BlackKing, from)
}

/// The squares `color`'s lance on `from` attacks, up to and including the first occupied one.
#[inline(always)]
pub fn lance(color: Color, from: Square, occupied: Bitboard) -> Bitboard {
    magic::along_file(from, occupied) & lance_ray(color, from)
}

/// The squares `piece` on `from` attacks.
#[inline(always)]
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    let slides = match piece.kind().movement() {
        Movement::Lance => lance(piece.color(), from, occupied),
        Movement::Bishop => bishop(from, occupied),
        Movement::Rook => rook(from, occupied),
        _ => Bitboard::EMPTY,
    };
    slides | steps(piece, from)
}
