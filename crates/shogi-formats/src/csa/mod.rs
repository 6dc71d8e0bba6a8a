//! The Computer Shogi Association's record format, up to version 3.

mod write;

use shogi_core::{Color, PieceKind};

pub(crate) use write::Csa;

const PIECE_CODES: [&str; PieceKind::COUNT] =
    ["FU", "KY", "KE", "GI", "KA", "HI", "KI", "OU", "TO", "NY", "NK", "NG", "UM", "RY"];
const SIGNS: [char; Color::COUNT] = ['+', '-'];
