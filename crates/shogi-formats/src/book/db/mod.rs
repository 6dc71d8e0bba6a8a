//! The text format, `#YANEURAOU-DB2016`.

mod index;
mod lookup;
mod move_line;
mod sorted;
mod text;

#[cfg(test)]
pub(super) use lookup::ALWAYS_INDEXED_BYTES;
pub use lookup::Access;
pub(super) use lookup::Db;
