//! The starting position, as a preset or square by square.

use shogi_core::{Color, HandKind, Handicap, Piece, Position, Setup, Square};

use super::json::{Cell, Diagram, Initial, JkfColor};
use crate::record::{
    csa::{PIECE_CODES, piece_kind},
    reader::{Cause, Expected, is_widely_known},
};

const PRESETS: [(&str, Handicap); 16] = [
    ("HIRATE", Handicap::Even),
    ("KY", Handicap::Lance),
    ("KY_R", Handicap::RightLance),
    ("KA", Handicap::Bishop),
    ("HI", Handicap::Rook),
    ("HIKY", Handicap::RookLance),
    ("2", Handicap::TwoPiece),
    ("3", Handicap::ThreePiece),
    ("4", Handicap::FourPiece),
    ("5", Handicap::FivePiece),
    ("5_L", Handicap::LeftFivePiece),
    ("6", Handicap::SixPiece),
    ("7_L", Handicap::LeftSevenPiece),
    ("7_R", Handicap::RightSevenPiece),
    ("8", Handicap::EightPiece),
    ("10", Handicap::TenPiece),
];

pub(super) fn read(initial: &Initial) -> Result<Position, Cause> {
    match (PRESETS.into_iter().find(|(preset, _)| *preset == initial.preset), &initial.data) {
        (Some((_, handicap)), _) => Ok(handicap.position()),
        (None, Some(diagram)) => Ok(read_diagram(diagram)?.try_into()?),
        (None, None) => Err(Cause::UnknownHandicap(initial.preset.as_str().into())),
    }
}

fn read_diagram(diagram: &Diagram) -> Result<Setup, Cause> {
    let malformed = |code| Cause::malformed(code, Expected::JkfPiece);
    let mut setup = Setup { side_to_move: diagram.color.0, ..Setup::empty() };
    for square in Square::ALL {
        let (file, rank) = indices(square);
        let (color, code) = match &diagram.board[file][rank] {
            Cell { color: None, kind: None } => continue,
            Cell { color, kind } => (color, kind.as_deref().unwrap_or_default()),
        };
        let (color, kind) = color.zip(piece_kind(code.trim())).ok_or_else(|| malformed(code))?;
        setup.board[square] = Some(Piece::new(color.0, kind));
    }
    for color in Color::ALL {
        for (code, &count) in diagram.hands[color].iter().filter(|(_, count)| **count > 0) {
            let kind =
                piece_kind(code).filter(|kind| !kind.is_promoted()).and_then(|kind| kind.in_hand());
            setup.hands[color][kind.ok_or_else(|| malformed(code))?] = count;
        }
    }
    Ok(setup)
}

/// The description of `start`, and the handicap if that is given by name.
pub(super) fn write(start: &Position) -> (Initial, Option<Handicap>) {
    let handicap = Handicap::of(start).filter(|&handicap| is_widely_known(handicap));
    if let Some((preset, _)) = PRESETS.into_iter().find(|preset| Some(preset.1) == handicap) {
        return (Initial { preset: preset.into(), data: None }, handicap);
    }
    let mut board: [[Cell; 9]; 9] = Default::default();
    for (square, piece) in start.pieces() {
        let (file, rank) = indices(square);
        board[file][rank] = Cell {
            color: Some(JkfColor(piece.color())),
            kind: Some(PIECE_CODES[piece.kind()].into()),
        };
    }
    let hands = Color::ALL.map(|color| {
        let count =
            |kind: HandKind| (PIECE_CODES[kind.on_board()].into(), start.hand(color).count(kind));
        HandKind::ALL.map(count).into()
    });
    let data = Diagram { color: JkfColor(start.side_to_move()), board, hands };
    (Initial { preset: "OTHER".into(), data: Some(data) }, None)
}

fn indices(square: Square) -> (usize, usize) {
    (usize::from(square.file() - 1), usize::from(square.rank() - 1))
}
