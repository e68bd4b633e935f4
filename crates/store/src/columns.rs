//! How values are written in columns.

use rusqlite::Row;
use rusqlite::types::Type;
use serde::de::DeserializeOwned;
use shiwake_corpus::{Date, Time};

const EPOCH: Date = Date::constant(1970, 1, 1);

/// The days since 1 January 1970.
pub fn day_number(date: Date) -> i32 {
    (date.duration_since(EPOCH).as_hours() / 24) as i32
}

/// The date of a [`day_number`].
pub fn date_of(day: i32) -> Option<Date> {
    EPOCH.checked_add(jiff::SignedDuration::from_hours(24 * i64::from(day))).ok()
}

/// The minutes since midnight.
pub fn minute_of(time: Time) -> u16 {
    60 * time.hour() as u16 + time.minute() as u16
}

/// A day and its time as text that sorts in order of time.
pub fn moment(day: Option<i32>, minute: Option<u16>) -> Option<String> {
    let day = day_text(day)?;
    Some(time_text(minute).map_or(day.clone(), |time| format!("{day} {time}")))
}

pub(crate) fn day_text(day: Option<i32>) -> Option<String> {
    Some(date_of(day?)?.to_string())
}

pub(crate) fn time_text(minute: Option<u16>) -> Option<String> {
    minute.map(|minute| format!("{:02}:{:02}", minute / 60, minute % 60))
}

pub(crate) fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("it is plain data")
}

pub(crate) fn hashes_to_bytes(hashes: &[u32]) -> Vec<u8> {
    hashes.iter().flat_map(|hash| hash.to_le_bytes()).collect()
}

pub(crate) fn hashes_from_bytes(bytes: &[u8]) -> Box<[u32]> {
    bytes.as_chunks().0.iter().map(|&hash| u32::from_le_bytes(hash)).collect()
}

/// The error for a value that no release could have written.
pub(crate) fn malformed(column: usize, what: &str) -> rusqlite::Error {
    rusqlite::Error::FromSqlConversionFailure(
        column,
        Type::Text,
        format!("{what} is malformed").into(),
    )
}

fn parsed<T: std::str::FromStr>(
    row: &Row,
    column: usize,
    what: &str,
) -> rusqlite::Result<Option<T>> {
    let text = row.get_ref(column)?.as_str_or_null()?;
    text.map(|text| text.parse().map_err(|_| malformed(column, what))).transpose()
}

pub(crate) fn date_in(row: &Row, column: usize) -> rusqlite::Result<Option<Date>> {
    parsed(row, column, "a day")
}

pub(crate) fn time_in(row: &Row, column: usize) -> rusqlite::Result<Option<Time>> {
    parsed(row, column, "a time")
}

pub(crate) fn json_in<T: DeserializeOwned>(row: &Row, column: usize) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?).map_err(|_| malformed(column, "JSON"))
}
