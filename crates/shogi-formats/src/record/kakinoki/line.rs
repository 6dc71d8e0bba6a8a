//! Telling what kind of line a line of KIF, KI2 or BOD is.

use std::time::Duration;

use shogi_core::{Color, Square};

use super::titles::color_of_title;
use crate::{
    japanese::{
        Notation,
        kanji::{arabic_digit, color_of_mark, digit, take_char, take_number, take_piece},
    },
    record::reader::parse_seconds,
};

pub(super) enum LineKind<'a> {
    /// A `#` remark, or the frame of a diagram.
    Decoration,
    Comment(&'a str),
    Player(Color, &'a str),
    Header {
        name: &'a str,
        value: &'a str,
    },
    Start(StartLine<'a>),
    /// A hand whose title names no player. To pass over it would change the position.
    NobodysHand,
    /// `手数----指手----`, the titles of KIF's columns.
    ColumnTitles,
    /// A move or an ending in KIF, after its number.
    Numbered(u64, &'a str),
    /// One or more moves in KI2.
    Moves(&'a str),
    /// What follows `まで`.
    Summary(&'a str),
    /// `変化：12手`, whose number may be unreadable.
    Variation(Option<u64>),
    Unknown(&'a str),
}

/// A line that has a say in the starting position.
pub(super) enum StartLine<'a> {
    Handicap(&'a str),
    Hand(Color, &'a str),
    Row(&'a str),
    Turn(Color),
    /// `手数＝4 ▲８八角成 まで`: the diagram comes from the middle of a game.
    MovesPlayed {
        count: u64,
        last_mover: Option<Color>,
        last_to: Option<Square>,
    },
}

/// Whether a file with this line is KIF, KI2 or BOD.
pub(crate) fn is_telltale(line: &str) -> bool {
    line.contains("手合割") || line.contains("の持駒") || line.starts_with("手数")
}

/// Whether this line gives a handicap or a hand, or heads the moves, beyond any doubt.
pub(crate) fn sets_up_the_game(line: &str) -> bool {
    is_telltale(line) && matches!(classify(line), LineKind::Start(_) | LineKind::ColumnTitles)
}

/// Whether a header with this name would be read back as one, and not as part of the game.
pub(crate) fn is_ordinary_header(name: &str) -> bool {
    let is_plain =
        !name.contains(|c: char| c.is_control() || "\u{feff}\u{2028}\u{2029}".contains(c));
    is_plain
        && matches!(classify(&format!("{name}：")), LineKind::Header { name: read, .. } if read == name)
}

/// `line` is trimmed and not empty.
pub(super) fn classify(line: &str) -> LineKind<'_> {
    if let Some(comment) = line.strip_prefix(['*', '＊']) {
        LineKind::Comment(comment)
    } else if line.starts_with('&') {
        // A bookmark. Not every reader knows them, so it is written back as a comment.
        LineKind::Comment(line)
    } else {
        // A `#` begins a remark, except in what people have named.
        match classify_bare(line.split(['#', '＃']).next().unwrap_or(line).trim_end()) {
            bare @ (LineKind::Player(..) | LineKind::Header { .. } | LineKind::Unknown(_)) => {
                header(line).unwrap_or(bare)
            }
            bare => bare,
        }
    }
}

/// `line` has no comment and no remark.
fn classify_bare(line: &str) -> LineKind<'_> {
    if is_decoration(line) {
        LineKind::Decoration
    } else if line.starts_with(['|', '｜']) {
        LineKind::Start(StartLine::Row(line))
    } else if let Some(summary) = line.strip_prefix("まで") {
        LineKind::Summary(summary)
    } else if let Some(color) = line.strip_suffix('番').and_then(color_of_title) {
        LineKind::Start(StartLine::Turn(color))
    } else if let Some(known) = numbered(line).or_else(|| about_move_numbers(line)) {
        known
    } else if begins_with_move(line) {
        LineKind::Moves(line)
    } else {
        header(line).unwrap_or(LineKind::Unknown(line))
    }
}

fn is_decoration(line: &str) -> bool {
    let files = line.chars().filter(|c| !c.is_whitespace()).map(arabic_digit);
    line.is_empty()
        || line.starts_with("+--")
        || files.eq((1..=9).rev().map(Some))
        || ["盤面回転", "盤面反転", "開始局面"].contains(&line.trim_start_matches(['0', ' ']))
}

fn numbered(line: &str) -> Option<LineKind<'_>> {
    let mut rest = line;
    let number = take_number(&mut rest)?;
    let entry = rest.strip_prefix(['.', ':']).unwrap_or(rest).trim_start();
    // `76歩` and `７６同歩` are moves without a number.
    let touches_a_move = line.starts_with(|c: char| c.is_ascii_digit()) && begins_with_move(entry);
    let is_set_apart = entry.len() < rest.len() && Notation::take(&mut { line }).is_none();
    (touches_a_move || is_set_apart).then_some(LineKind::Numbered(number.into(), entry))
}

fn about_move_numbers(line: &str) -> Option<LineKind<'_>> {
    let rest = line.strip_prefix("手数")?.trim_start();
    let Some(mut played) = rest.strip_prefix(['＝', '=']).map(str::trim_start) else {
        return rest.starts_with(['-', '－', '―', 'ー', '指']).then_some(LineKind::ColumnTitles);
    };
    let count = take_number(&mut played)?.into();
    let last_mover = played.chars().find_map(color_of_mark);
    let last_to = Notation::take(&mut played.trim_start()).and_then(|last| last.to());
    Some(LineKind::Start(StartLine::MovesPlayed { count, last_mover, last_to }))
}

/// A mark and the start of a square are enough, so that a misspelt move is refused, not skipped.
pub(super) fn begins_with_move(line: &str) -> bool {
    let mut rest = line;
    let is_marked = take_char(&mut rest, color_of_mark).is_some();
    is_marked && rest.starts_with(|c| c == '同' || arabic_digit(c).is_some())
        || Notation::take(&mut { line }).is_some()
}

/// Whether a `word` that is no move could be a misspelt or damaged one, and so is no ending either.
pub(super) fn resembles_a_move(word: &str) -> bool {
    let bare: String =
        word.chars().filter(|&c| !c.is_whitespace() && color_of_mark(c).is_none()).collect();
    let has_move = bare.char_indices().any(|(at, _)| Notation::take(&mut &bare[at..]).is_some());
    let mut rest = bare.trim_start_matches(|c| digit(c).is_some());
    let has_square = bare.chars().count() - rest.chars().count() > 1;
    let is_recapture = bare.starts_with(['同', '仝']) && bare.chars().count() <= 3;
    let is_piece =
        take_piece(&mut rest).is_some() && rest.chars().all(|c| "打成不生左右直上引寄".contains(c));
    let is_damaged =
        bare.contains(|c| arabic_digit(c).is_some() || c == char::REPLACEMENT_CHARACTER);
    has_move || has_square || is_recapture || is_piece || is_damaged || rest.is_empty()
}

fn header(line: &str) -> Option<LineKind<'_>> {
    let (name, value) = line.split_once(['：', ':'])?;
    let (name, mut value) = (name.trim(), value.trim());
    // The colon may be that of a damaged move's time, or of a web address.
    let has_move = || name.char_indices().any(|(at, _)| begins_with_move(&name[at..]));
    let is_address = value.starts_with("//") && line[name.len()..].starts_with(':');
    if name.is_empty() || name.len() > 120 || has_move() || is_address {
        return None;
    }
    let holder = ["持駒", "持ち駒"].iter().find_map(|ending| name.strip_suffix(ending));
    Some(if let Some(holder) = holder {
        color_of_holder(holder)
            .map_or(LineKind::NobodysHand, |color| LineKind::Start(StartLine::Hand(color, value)))
    } else if let Some(color) = color_of_title(name.trim_matches(|c| color_of_mark(c).is_some())) {
        LineKind::Player(color, value)
    } else {
        match name {
            "変化" => LineKind::Variation(take_number(&mut value).map(u64::from)),
            "手合割" | "手合" | "手合い" => LineKind::Start(StartLine::Handicap(value)),
            "手番" => {
                LineKind::Start(StartLine::Turn(color_of_title(value.trim_end_matches('番'))?))
            }
            _ => LineKind::Header { name, value },
        }
    })
}

/// Whose hand it is, from what stands before `持駒`. In a mate problem a bare one is the attacker's.
fn color_of_holder(mut holder: &str) -> Option<Color> {
    let marked = take_char(&mut holder, color_of_mark);
    match holder.trim().trim_end_matches('の') {
        "" => Some(marked.unwrap_or(Color::Black)),
        title => color_of_title(title).or(marked),
    }
}

/// Whether `text` is only what may follow a move in KIF: times, `+` for a branch, and `!` or `?`.
pub(super) fn is_trailer(text: &str) -> bool {
    text.chars()
        .all(|c| c.is_whitespace() || c.is_ascii_digit() || "():/.+-!?（）：／＋".contains(c))
}

/// The time spent on a move, from a trailer such as `( 0:16/00:12:30)`.
pub(super) fn time(trailer: &str) -> Option<Duration> {
    let spent = trailer.split(['(', '（']).nth(1)?.split(['/', ')', '／', '）']).next()?;
    let mut parts = spent.rsplit([':', '：']).zip([1, 60, 3600]);
    parts.try_fold(Duration::ZERO, |sum, (part, unit)| {
        sum.checked_add(parse_seconds(part)?.checked_mul(unit)?)
    })
}
