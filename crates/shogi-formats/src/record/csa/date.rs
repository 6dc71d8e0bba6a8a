//! From dates as KIF files have them to the one form that CSA allows.

use crate::japanese::kanji::take_number;

/// The year before the first of each era.
const ERAS: [(&str, u32); 5] =
    [("明治", 1867), ("大正", 1911), ("昭和", 1925), ("平成", 1988), ("令和", 2018)];

/// `YYYY/MM/DD HH:MM:SS`, or the date alone. Nothing is guessed: the year must come first and in
/// full, and no other text may follow. CSA has no time zones, so the time stays that of its own.
pub(super) fn standard(text: &str) -> Option<String> {
    let text = &mut { text };
    let year = take_year(text)?;
    let month = take_after(text, &["/", "／", "-", ".", "年"]).filter(|n| (1..=12).contains(n))?;
    let day = take_after(text, &["/", "／", "-", ".", "月"]).filter(|n| (1..=31).contains(n))?;
    let date = format!("{year}/{month:02}/{day:02}");
    let is_weekday = |c: char| "日月火水木金土曜祝・,()（）".contains(c) || c.is_whitespace();
    *text = text.trim_start_matches(is_weekday);
    if let Some((_, after)) =
        text.split_once(')').filter(|(day, _)| day.chars().all(char::is_alphabetic))
    {
        *text = after.trim_start();
    }
    if text.is_empty() {
        return Some(date);
    }
    let (hour, minute, second) = time_of_day(text)?;
    (hour < 24 && minute < 60 && second < 60)
        .then(|| format!("{date} {hour:02}:{minute:02}:{second:02}"))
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
    take_word(text, &["T"]);
    let (mut is_morning, mut is_afternoon) =
        (take_word(text, &["午前"]), take_word(text, &["午後"]));
    let hour = take_number(text)?;
    let minute = take_after(text, &[":", "：", "時"]).or(take_word(text, &["時"]).then_some(0))?;
    let second = take_after(text, &[":", "：", "分"]).unwrap_or(0);
    take_word(text, &["分", "秒"]);
    take_after(text, &["."]);
    is_morning |= take_word(text, &["AM", "am"]);
    is_afternoon |= take_word(text, &["PM", "pm"]);
    take_word(text, &["Z", "JST", "UTC"]);
    if take_after(text, &["+"]).is_some() {
        take_after(text, &[":"]);
    }
    let hour = match hour {
        // 午前12時 is noon to some and midnight to others.
        12 if is_morning => return None,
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
