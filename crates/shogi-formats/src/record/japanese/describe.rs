//! From a move to its notation.

use shogi_core::{Move, Origin, Position, Square};

use super::{
    kanji::{PASS, mark, piece_name, square_name},
    qualifier::{Qualifier, origins},
};

/// A move as books print it, such as `▲５八金右` or `△同銀不成`.
///
/// `previous` is the move before it, which `同` refers to. A pass is `▲パス`, and an illegal move
/// comes out as in USI.
pub fn describe(position: &Position, mv: Move, previous: Option<Move>) -> String {
    if mv.is_pass() {
        return format!("{}{PASS}", mark(position.side_to_move()));
    }
    if !position.is_legal(mv) {
        return mv.to_string();
    }
    let (piece, to) = (position.moved_piece(mv), mv.to());
    let rivals = origins(position, piece, to, position.occupied());
    let mut text =
        format!("{}{}{}", mark(piece.color()), destination(to, previous), piece_name(piece.kind()));
    match mv.origin() {
        Origin::Hand(_) if rivals.is_empty() => {}
        Origin::Hand(_) => text.push('打'),
        Origin::Board(from) => {
            text.extend(Qualifier::choose(piece, rivals, from, to).characters());
            if mv.promotes() {
                text.push('成');
            } else if position.is_legal(Move::new(from, to, true)) {
                text.push_str("不成");
            }
        }
    }
    text
}

/// Each of `moves` as [`describe`] gives it, up to the first illegal one.
pub fn describe_line(position: &Position, moves: &[Move], previous: Option<Move>) -> Vec<String> {
    let (mut position, mut previous) = (position.clone(), previous);
    let describe_and_play = |&mv: &Move| {
        let text = describe(&position, mv, previous.replace(mv));
        position = position.after(mv).ok()?;
        Some(text)
    };
    moves.iter().map_while(describe_and_play).collect()
}

/// A legal move as KIF has it, such as `５八金(49)`. KIF never writes `不成`.
pub(crate) fn describe_with_origin(
    position: &Position,
    mv: Move,
    previous: Option<Move>,
) -> String {
    if mv.is_pass() {
        return PASS.to_owned();
    }
    let name = piece_name(position.moved_piece(mv).kind());
    let to = destination(mv.to(), previous).replace('同', "同　");
    let promotion = if mv.promotes() { "成" } else { "" };
    match mv.origin() {
        Origin::Hand(_) => format!("{to}{name}打"),
        Origin::Board(from) => format!("{to}{name}{promotion}({}{})", from.file(), from.rank()),
    }
}

fn destination(to: Square, previous: Option<Move>) -> String {
    let is_same = previous.is_some_and(|mv| !mv.is_pass() && mv.to() == to);
    if is_same { "同".to_owned() } else { square_name(to) }
}
