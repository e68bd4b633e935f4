//! Dates as people write them.

use jiff::fmt::strtime::BrokenDownTime;
use jiff::{Timestamp, tz::Offset};
use unicode_normalization::UnicodeNormalization;

use crate::time::is_zone_name;
use crate::{Date, Written, Zone};

/// Longer text is a title, and is not worth parsing.
const MAX_DATE_BYTES: usize = 96;

const UNAMBIGUOUS: [&str; 14] = [
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y 年 %m 月 %d 日",
    "%Y.%m.%d",
    "%Y%m%d",
    "%d %b %Y",
    "%d %B %Y",
    "%d %m月 %Y",
    "%d-%b-%Y",
    "%b %d, %Y",
    "%B %d, %Y",
    "%b %d %Y",
    "%B %d %Y",
    "%m月 %d, %Y",
];
/// After a weekday, the order is that of mail and feeds, whose older years have two digits.
const SHORT_YEAR: &str = "%d %b %y";
const WEEKDAYS: &str = "mon tue wed thu fri sat sun 月 火 水 木 金 土 日";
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

/// Which number comes first in a date that ends with its year.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DayOrder {
    DayFirst,
    MonthFirst,
}

impl DayOrder {
    /// The order that some of these dates prove and none contradicts.
    pub fn shown_by<'t>(dates: impl Iterator<Item = &'t str>) -> Option<Self> {
        let mut shown = dates.filter_map(|text| match readings(&spelled(text)?) {
            [Some(_), None] => Some(Self::DayFirst),
            [None, Some(_)] => Some(Self::MonthFirst),
            _ => None,
        });
        shown.next().filter(|&first| shown.all(|other| other == first))
    }
}

/// The day that `text` names, as a date column may write it. An instant has its day in Japan.
pub fn parse_day(text: &str) -> Option<Date> {
    Some(
        parse_cell(text, None)
            .filter(|written| !is_placeholder(written))?
            .seen_in(&Zone::default())
            .0,
    )
}

/// What databases and spreadsheets put where there is no date.
pub(crate) fn is_placeholder(written: &Written) -> bool {
    const STAND_INS: [(i16, i8, i8); 6] =
        [(1753, 1, 1), (1899, 12, 30), (1899, 12, 31), (1900, 1, 1), (1904, 1, 1), (1970, 1, 1)];
    let date = written.date;
    date.year() >= 2099
        || STAND_INS.contains(&(date.year(), date.month(), date.day()))
        || written.instant() == Some(Timestamp::UNIX_EPOCH)
}

/// As [`parse_date`], in a column of dates, where a bare number is a time too.
pub(crate) fn parse_cell(text: &str, order: Option<DayOrder>) -> Option<Written> {
    parse_date(text, order).or_else(|| {
        let (seconds, offset) = match text.trim().parse::<f64>().ok()? {
            // Excel's serial numbers, from 1954 to 2099.
            serial @ 20_000.0..73_000.0 => (((serial - 25_569.0) * 86_400.0).round(), None),
            // Unix time in seconds, or thousandths of them and so on.
            time @ 1e8.. => {
                let seconds =
                    [1.0, 1e3, 1e6, 1e9].map(|unit| time / unit).into_iter().find(|&s| s < 4e9)?;
                ((seconds >= 1e8).then_some(seconds)?, Some(Offset::constant(9)))
            }
            _ => return None,
        };
        let at =
            offset.unwrap_or(Offset::UTC).to_datetime(Timestamp::from_second(seconds as i64).ok()?);
        let has_time = offset.is_some() || at.time() != jiff::civil::Time::MIN;
        Some(Written { date: at.date(), time: has_time.then(|| at.time()), offset })
    })
}

/// What `text` names, if it is a date and at most a time, and has only one reading.
pub(crate) fn parse_date(text: &str, order: Option<DayOrder>) -> Option<Written> {
    let text = spelled(text)?;
    let after_weekday = without_weekday(&text);
    let text = after_weekday.as_deref().unwrap_or(&text);
    let formats = UNAMBIGUOUS.iter().chain(after_weekday.is_some().then_some(&SHORT_YEAR));
    formats.into_iter().find_map(|format| parse_as(format, text)).or_else(|| match readings(text) {
        [Some(one), Some(other)] if one != other => order.map(|order| [one, other][order as usize]),
        [one, other] => one.or(other),
    })
}

/// What follows an opening weekday, with its year before its time. Feeds often get the weekday
/// wrong, so it is not checked.
fn without_weekday(text: &str) -> Option<String> {
    let (first, rest) = text.split_once([',', ' '])?;
    let first = first.to_lowercase();
    let is_named = |day: &str| {
        first.strip_prefix(day).is_some_and(|end| {
            matches!(end, "" | "." | "曜" | "曜日") || end.ends_with("day") || end.len() <= 2
        })
    };
    WEEKDAYS.split(' ').any(is_named).then(|| {
        let mut words: Vec<&str> = rest.split_whitespace().collect();
        // As in Mon Apr 06 10:00:00 +0900 2026.
        if words.len() > 3 && words[2].contains(':') {
            words[2..].rotate_right(1);
        }
        words.join(" ")
    })
}

fn spelled(text: &str) -> Option<String> {
    if text.len() > MAX_DATE_BYTES || !text.contains(char::is_numeric) {
        return None;
    }
    let text: String = text.trim().nfkc().collect();
    Some(with_western_year(&text).unwrap_or(text))
}

/// The date with its day first, and with its month first.
fn readings(text: &str) -> [Option<Written>; 2] {
    [0, 1].map(|order| DAY_OR_MONTH_FIRST.iter().find_map(|formats| parse_as(formats[order], text)))
}

fn parse_as(format: &str, text: &str) -> Option<Written> {
    let (parsed, length) = BrokenDownTime::parse_prefix(format, text).ok()?;
    let date = parsed.to_date().ok()?;
    // Packed digits are a date only in full: 202411 is a month, or just a number.
    let complete = date.year() >= 1000 && length >= "20240301".len();
    let rest = text.get(length..)?;
    (complete && is_time_of_day(rest)).then(|| Written::new(date, rest))
}

fn with_western_year(text: &str) -> Option<String> {
    let (rest, offset) =
        ERAS.iter().find_map(|(era, offset)| Some((text.strip_prefix(era)?, offset)))?;
    let rest = rest.trim_start().replacen('元', "1", 1);
    let (year, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
    Some(format!("{}{rest}", offset + i16::from(year.parse::<u8>().ok()?)))
}

/// Whether what follows a date is no more than a weekday, a time and a zone. The signs cut 日本時間
/// and 日本標準時 into the pieces that stand among the words.
fn is_time_of_day(rest: &str) -> bool {
    const WORDS: &str = "T AM PM at 本 間 本標準 Japan Standard Time \
        配信 更新 公開 掲載 投稿 発表 現在 頃 ごろ 朝刊 夕刊 Mon Tue Wed Thu Fri Sat Sun";
    const SIGNS: &str = " :.,+-()・/時分秒午前後月火水木金土日曜祝休";
    let rest = rest.split_once('[').filter(|_| rest.ends_with(']')).map_or(rest, |(time, _)| time);
    !rest.starts_with(|c: char| c.is_ascii_digit())
        && rest.split(|c: char| c.is_ascii_digit() || SIGNS.contains(c)).all(|word| {
            word.is_empty()
                || is_zone_name(word)
                || WORDS.split(' ').any(|known| word.eq_ignore_ascii_case(known))
        })
}
