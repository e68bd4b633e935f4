//! Dates as people write them.

use jiff::fmt::strtime::BrokenDownTime;
use unicode_normalization::UnicodeNormalization;

use crate::Date;

/// Longer text is a title, and is not worth parsing.
const MAX_DATE_BYTES: usize = 72;

const UNAMBIGUOUS: [&str; 11] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y年 %m月 %d日",
    "%Y.%m.%d",
    "%Y%m%d",
    "%a, %d %b %Y",
    "%d %b %Y",
    "%d %B %Y",
    "%d-%b-%Y",
    "%b %d, %Y",
    "%B %d, %Y",
];

const DAY_OR_MONTH_FIRST: [[&str; 2]; 3] =
    [["%d/%m/%Y", "%m/%d/%Y"], ["%d.%m.%Y", "%m.%d.%Y"], ["%d-%m-%Y", "%m-%d-%Y"]];

/// Each era with the year before its first.
const ERAS: [(&str, i16); 8] = [
    ("令和", 2018),
    ("平成", 1988),
    ("昭和", 1925),
    ("大正", 1911),
    ("明治", 1867),
    ("R", 2018),
    ("H", 1988),
    ("S", 1925),
];

/// The day that `text` names, if it is a date and at most a time, and has only one reading.
pub(crate) fn parse_date(text: &str) -> Option<Date> {
    if text.len() > MAX_DATE_BYTES || !text.contains(char::is_numeric) {
        return None;
    }
    let text: String = text.trim().nfkc().collect();
    let text = with_western_year(&text).unwrap_or(text);
    UNAMBIGUOUS.iter().find_map(|format| parse_as(format, &text)).or_else(|| {
        DAY_OR_MONTH_FIRST.iter().find_map(|formats| {
            match formats.map(|format| parse_as(format, &text)) {
                [Some(one), Some(other)] if one != other => None,
                [one, other] => one.or(other),
            }
        })
    })
}

fn parse_as(format: &str, text: &str) -> Option<Date> {
    let (parsed, length) = BrokenDownTime::parse_prefix(format, text).ok()?;
    let date = parsed.to_date().ok()?;
    // Packed digits are a date only in full: 202411 is a month, or just a number.
    let complete = date.year() >= 1000 && length >= "20240301".len();
    (complete && is_time_of_day(text.get(length..)?)).then_some(date)
}

fn with_western_year(text: &str) -> Option<String> {
    let (rest, offset) =
        ERAS.iter().find_map(|(era, offset)| Some((text.strip_prefix(era)?, offset)))?;
    let rest = rest.trim_start().replacen('元', "1", 1);
    let (year, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
    Some(format!("{}{rest}", offset + i16::from(year.parse::<u8>().ok()?)))
}

/// Whether what follows a date is no more than a weekday, a time and a zone.
fn is_time_of_day(rest: &str) -> bool {
    const WORDS: [&str; 8] = ["", "T", "Z", "AM", "PM", "JST", "UTC", "GMT"];
    const SIGNS: &str = " :.,+-()時分秒午前後月火水木金土日曜";
    let rest = rest.split_once('[').filter(|_| rest.ends_with(']')).map_or(rest, |(time, _)| time);
    !rest.starts_with(|c: char| c.is_ascii_digit())
        && rest
            .split(|c: char| c.is_ascii_digit() || SIGNS.contains(c))
            .all(|word| WORDS.iter().any(|known| word.eq_ignore_ascii_case(known)))
}
