//! Times of day and zones. A time with a zone is an instant, whose day depends on where it is read.

use crate::{Date, Error};
use jiff::civil::Time;
use jiff::tz::{Offset, TimeZone};
use regex::Regex;
use serde::{Deserialize, Serialize};
use std::str::FromStr;
use std::sync::LazyLock;

const JAPAN: &str = "Asia/Tokyo";
/// The abbreviations that feeds and mail use, with their hours from UTC.
const ABBREVIATIONS: [(&str, i8); 17] = [
    ("Z", 0),
    ("UT", 0),
    ("UTC", 0),
    ("GMT", 0),
    ("JST", 9),
    ("KST", 9),
    ("EST", -5),
    ("EDT", -4),
    ("CST", -6),
    ("CDT", -5),
    ("MST", -7),
    ("MDT", -6),
    ("PST", -8),
    ("PDT", -7),
    ("BST", 1),
    ("CET", 1),
    ("CEST", 2),
];

/// The zone in which an instant has its day. It is parsed from a name such as `Asia/Tokyo` or
/// `UTC`, or from an offset such as `+09:00`. The default is Japan's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Zone {
    name: String,
    rules: TimeZone,
}

impl Default for Zone {
    fn default() -> Self {
        Self { name: JAPAN.into(), rules: TimeZone::fixed(Offset::constant(9)) }
    }
}

impl Zone {
    /// The day and the time of day here at an instant.
    pub fn day_and_time(&self, instant: jiff::Timestamp) -> (Date, Time) {
        let here = self.rules.to_datetime(instant);
        (here.date(), here.time())
    }
}

impl FromStr for Zone {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let (name, folded) = (name.trim(), crate::fold(name));
        if folded == JAPAN.to_lowercase() {
            return Ok(Self::default());
        }
        let is_offset = !folded.contains('/') && folded.contains(['+', '-']);
        let named = (!is_offset).then(|| TimeZone::get(&folded).ok()).flatten();
        let rules = named.or_else(|| offset_in(&folded).map(TimeZone::fixed));
        Ok(Self { name: name.into(), rules: rules.ok_or(Error::UnknownZone(name.into()))? })
    }
}

impl TryFrom<String> for Zone {
    type Error = Error;

    fn try_from(name: String) -> Result<Self, Error> {
        name.parse()
    }
}

impl From<Zone> for String {
    fn from(zone: Zone) -> Self {
        zone.name
    }
}

/// The `[reading]` section of a config.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reading {
    /// The zone in which a time that has one gets its day.
    pub zone: Zone,
}

/// A time of publication, as its source writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Written {
    /// The day.
    pub date: Date,
    pub(crate) time: Option<Time>,
    pub(crate) offset: Option<Offset>,
}

impl Written {
    /// A day, with the time and the zone that `rest` gives.
    pub(crate) fn new(date: Date, rest: &str) -> Self {
        let Some((time, after)) = clock(rest) else {
            return Self { date, time: None, offset: None };
        };
        let offset = offset_in(after);
        // Databases and data frames write a bare day so.
        let is_padding = offset.is_none() && time == Time::MIN && rest.contains("0:00:00");
        Self { date, time: (!is_padding).then_some(time), offset }
    }

    /// The day and the time of day in `zone`. A time with no zone stays as it is.
    pub(crate) fn seen_in(self, zone: &Zone) -> (Date, Option<Time>) {
        match self.instant().map(|instant| zone.day_and_time(instant)) {
            Some((date, time)) => (date, Some(time)),
            None => (self.date, self.time),
        }
    }

    pub(crate) fn instant(self) -> Option<jiff::Timestamp> {
        self.offset?.to_timestamp(self.date.to_datetime(self.time?)).ok()
    }
}

pub(crate) fn is_zone_name(word: &str) -> bool {
    offset_named(word).is_some()
}

fn offset_named(word: &str) -> Option<Offset> {
    let (_, hours) = ABBREVIATIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))?;
    Some(Offset::constant(*hours))
}

/// The time of day in `text`, and what follows it.
fn clock(text: &str) -> Option<(Time, &str)> {
    static CLOCK: LazyLock<Regex> = LazyLock::new(|| {
        let spaced = "([0-9]{1,2})(?::|時 ?)([0-9]{1,2})?(?:[:分] ?([0-9]{1,2}))?";
        let packed = "T([0-9]{2})([0-9]{2})([0-9]{2})?";
        Regex::new(&format!("(?:{packed}|{spaced})(?:[.,][0-9]+)?")).expect("the pattern is tested")
    });
    if text.is_empty() {
        return None;
    }
    let found = CLOCK.captures(text)?;
    let (before, after) = (&text[..found.get_match().start()], &text[found.get_match().end()..]);
    // In 2026-04-06+09:00 the figures are a zone.
    if before.ends_with('+') || before == "-" {
        return None;
    }
    let mut figures = found.iter().skip(1).flatten().map(|part| part.as_str().parse().unwrap_or(0));
    let [hour, minute, second]: [i8; 3] = std::array::from_fn(|_| figures.next().unwrap_or(0));
    let says = |words: [&str; 3]| words.iter().any(|word| text.contains(word));
    let hour = match hour {
        ..12 if says(["午後", "PM", "pm"]) => hour + 12,
        12 if says(["午前", "AM", "am"]) => 0,
        _ => hour,
    };
    Some((Time::new(hour, minute, second.min(59), 0).ok()?, after))
}

/// The offset that `text` gives in figures, or else by an abbreviation.
fn offset_in(text: &str) -> Option<Offset> {
    let in_figures = || {
        let at = text.find(['+', '-'])?;
        let figures = text[at + 1..].split(|c: char| !c.is_ascii_digit() && c != ':').next()?;
        let packed =
            || figures.split_at(if figures.len() > 2 { figures.len() - 2 } else { figures.len() });
        let (hours, minutes) = figures.split_once(':').unwrap_or_else(packed);
        let minutes = 60 * i32::from(hours.parse::<u8>().ok()?)
            + i32::from(minutes.parse::<u8>().unwrap_or(0));
        Offset::from_seconds(60 * if text[at..].starts_with('-') { -minutes } else { minutes }).ok()
    };
    in_figures().or_else(|| text.split(|c: char| !c.is_ascii_alphabetic()).find_map(offset_named))
}
