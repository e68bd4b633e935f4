//! Articles from JSON objects, whose keys may differ from one to the next.

use std::sync::Arc;

use rayon::prelude::*;
use serde_json::{Map, Value};

use super::{Outcome, reader::MIN_RECORDS_PER_THREAD};
use crate::columns::{Columns, named_columns, position_of, require};
use crate::records::{Framing, Record};
use crate::{Article, Error, Place, ReadOptions, encoding::TextStream, input::Input};

/// How much opening white space to look through.
const MAX_BLANK_BYTES: usize = 64 << 10;

/// How the stream holds its objects, if it opens like JSON.
pub(super) fn framing(text: &mut TextStream) -> Result<Option<Framing>, Error> {
    loop {
        let mut signs = text.buffered().iter().filter(|byte| !byte.is_ascii_whitespace());
        let may_wait = !text.ended() && text.buffered().len() < MAX_BLANK_BYTES;
        match (signs.next(), signs.next()) {
            (Some(b'{'), _) => return Ok(Some(Framing::Lines)),
            (Some(b'['), Some(b'{' | b']')) => return Ok(Some(Framing::JsonArray)),
            (None | Some(b'['), None) if may_wait => text.fill()?,
            _ => return Ok(None),
        }
    }
}

/// Any one object may lack a key, but a flag that none of these matches is misspelt.
pub(super) fn check_flags(
    records: &[Record],
    input: &Input,
    options: &ReadOptions,
) -> Result<(), Error> {
    let place = &input.place;
    let keys = || {
        records.iter().filter_map(|record| parse(record, place).ok()).map(|object| names(&object))
    };
    for (flag, name) in named_columns(options) {
        // A feed's first portion may be a single object, which proves nothing about optional keys.
        if input.is_live() && flag != "--text-column" {
            continue;
        }
        if !keys().any(|names| position_of(name, &names).is_some())
            && let Some(names) = keys().next()
        {
            require(flag, name, &names, place)?;
        }
    }
    Ok(())
}

pub(super) fn read(records: &[Record], place: &Place, options: &ReadOptions) -> Vec<Outcome> {
    (records.par_iter().with_min_len(MIN_RECORDS_PER_THREAD))
        .map_init(|| None, |last, record| article(record, last, place, options).into())
        .collect()
}

/// `last` holds the columns of the object before, which are nearly always this one's too.
fn article(
    record: &Record,
    last: &mut Option<Columns>,
    place: &Place,
    options: &ReadOptions,
) -> Result<Article, Error> {
    let object = parse(record, place)?;
    let place = place.at(record.line);
    let is_alike = |last: &Columns| last.names.iter().map(|name| &**name).eq(object.keys());
    let columns = match last.take().filter(is_alike) {
        Some(columns) => columns,
        None => Columns::find(names(&object), options, &place)?,
    };
    last.insert(columns).article(object.into_values().collect(), &place, record.number)
}

fn names(object: &Map<String, Value>) -> Vec<Arc<str>> {
    object.keys().map(|key| key.as_str().into()).collect()
}

fn parse(record: &Record, place: &Place) -> Result<Map<String, Value>, Error> {
    match serde_json::from_str(record.text(place)?) {
        Ok(Value::Object(object)) => Ok(object),
        Ok(_) => Err(place.at(record.line).broken("not a JSON object")),
        Err(error) => {
            // The parser counts lines from the start of the record.
            let line = record.line + (error.line() as u64).saturating_sub(1);
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or_default();
            Err(place
                .at(line)
                .broken(format!("invalid JSON: {cause} at column {}", error.column())))
        }
    }
}
