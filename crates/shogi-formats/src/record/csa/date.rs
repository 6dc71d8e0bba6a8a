//! From dates as KIF files have them to the one form that CSA allows.

use crate::japanese::kanji::take_number;

/// The year before the first of each era.
const ERAS: [(&str, u32); 5] =
    [("明治", 1867), ("大正", 1911), ("昭和", 1925), ("平成", 1988), ("令和", 2018)];

const WEEKDAYS: [&str; 7] = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];

/// `YYYY/MM/DD HH:MM:SS`, or the date alone. Nothing is guessed: the year must come first and in
/// full, and no other text may follow. CSA has no time zones, so the time stays that of its own.
pub(super) fn standard(text: &str) -> Option<String> {
    // A remark is no part of a date, nor is a sign for "from" or "about".
    let text = text.split(['#', '＃']).next()?.trim_end();
    let text = &mut text.trim_end_matches(['～', '〜', '~', '頃']);
    let year = take_year(text)?;
    let month = take_after(text, &["/", "／", "-", ".", "年"]).filter(|n| (1..=12).contains(n))?;
    let day = take_after(text, &["/", "／", "-", ".", "月"])?;
    if !(1..=days_in(year, month)).contains(&day) {
        return None;
    }
    let date = format!("{year}/{month:02}/{day:02}");
    let is_weekday = |c: char| "日月火水木金土曜祝・,()（）".contains(c) || c.is_whitespace();
    *text = text.trim_start_matches(is_weekday);
    if WEEKDAYS.iter().any(|day| text.get(..3).is_some_and(|it| it.eq_ignore_ascii_case(day))) {
        let rest = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '.');
        *text = rest.trim_start_matches(is_weekday);
    }
    if text.is_empty() {
        return Some(date);
    }
    let (hour, minute, second) = time_of_day(text)?;
    (hour < 24 && minute < 60 && second < 60)
        .then(|| format!("{date} {hour:02}:{minute:02}:{second:02}"))
}

fn days_in(year: u32, month: u32) -> u32 {
    let is_leap = year.is_multiple_of(if year.is_multiple_of(100) { 400 } else { 4 });
    match month {
        2 => 28 + u32::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

fn take_year(text: &mut &str) -> Option<u32> {
    let year = match ERAS.into_iter().find(|(era, _)| take_word(text, &[era])) {
        Some((_, before)) if take_word(text, &["元"]) => before + 1,
        Some((_, before)) => before.checked_add(take_number(text)?)?,
        None => take_number(text)?,
    };
    (1000..=9999).contains(&year).then_some(year)
}

fn time_of_day(text: &mut &str) -> Option<(u32, u32, u32)> {
    let is_iso = take_word(text, &["T"]);
    let (is_gozen, mut is_afternoon) = (take_word(text, &["午前"]), take_word(text, &["午後"]));
    let hour = take_number(text)?;
    let minute = take_after(text, &[":", "：", "時"]).or(take_word(text, &["時"]).then_some(0))?;
    let second = take_after(text, &[":", "：", "分"]).unwrap_or(0);
    take_word(text, &["分", "秒"]);
    take_after(text, &["."]);
    let is_am = take_word(text, &["AM", "am"]);
    is_afternoon |= take_word(text, &["PM", "pm"]);
    take_word(text, &["Z", "JST", "(JST)", "UTC", "GMT"]);
    // Outside ISO 8601, `10:00-12:00` is a span.
    if take_after(text, if is_iso { &["+", "-"] } else { &["+"] }).is_some() {
        take_after(text, &[":"]);
    }
    let hour = match hour {
        // 午前12時 is noon to some and midnight to others.
        12 if is_gozen => return None,
        12 if is_am => 0,
        0..12 if is_afternoon => hour + 12,
        _ => hour,
    };
    text.is_empty().then_some((hour, minute, second))
}

/// Takes one of `words`, and the spaces around it, from the front of `text`.
fn take_word(text: &mut &str, words: &[&str]) -> bool {
    let rest = words.iter().find_map(|word| text.trim_start().strip_prefix(word));
    rest.map(|rest| *text = rest.trim_start()).is_some()
}

/// Takes one of `separators` and a number, or else nothing.
fn take_after(text: &mut &str, separators: &[&str]) -> Option<u32> {
    let mut rest = *text;
    let number = take_word(&mut rest, separators).then(|| take_number(&mut rest))??;
    *text = rest;
    Some(number)
}
