//! Articles from JSON objects, whose keys may differ from one to the next.

use super::documents::{self, Wrapped};
use super::feed;
use super::outcome::{MIN_RECORDS_PER_THREAD, Outcome, PREVIEW_ROWS};
use crate::columns::roles::{Preview, Roles};
use crate::columns::{RowReader, names::Role};
use crate::encoding::TextStream;
use crate::records::{Framing, Record};
use crate::{Article, Cell, Error, Fields, Format, Note, Place, ReadOptions, input::Input};
use rayon::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;

/// How much opening white space to look through.
const MAX_BLANK_BYTES: usize = 64 << 10;
/// Dotted names reach this far into a record.
const MAX_NESTING: usize = 3;

/// How the stream holds its records, if it opens like JSON.
pub(super) fn framing(
    text: &mut TextStream,
    format: Option<Format>,
) -> Result<Option<Framing>, Error> {
    loop {
        let buffered = text.buffered().trim_ascii_start();
        let mut signs = buffered.iter().filter(|byte| !byte.is_ascii_whitespace());
        let may_wait = !text.ended() && text.buffered().len() < MAX_BLANK_BYTES;
        match (signs.next(), signs.next()) {
            (Some(b'['), Some(b'{' | b']' | b'"')) => return Ok(Some(Framing::JsonArray)),
            (Some(b'{'), _) => {
                match memchr::memchr(b'\n', buffered).map(|end| buffered[..end].trim_ascii_end()) {
                    None if may_wait => text.fill()?,
                    // An indented document opens with a bracket alone, or with one after its first key.
                    Some([.., b'{' | b'[' | b',']) => return Ok(Some(Framing::JsonValues)),
                    None if format == Some(Format::Json) => return Ok(Some(Framing::JsonValues)),
                    _ => return Ok(Some(Framing::Lines)),
                }
            }
            (None | Some(b'['), None) if may_wait => text.fill()?,
            _ => return Ok(None),
        }
    }
}

/// The reader of one input's records.
pub(super) struct Objects<'a> {
    input: &'a Input,
    options: &'a ReadOptions,
    in_array: bool,
    /// Whether each record wraps others, and how many those have been. The first record decides.
    unwrapped: Option<Option<u64>>,
    roles: Option<Roles>,
}

/// A record with its line and its number.
type Parsed = Result<(Fields, u64, u64), Error>;

impl<'a> Objects<'a> {
    pub fn new(input: &'a Input, options: &'a ReadOptions, framing: Framing) -> Self {
        Self {
            input,
            options,
            in_array: framing == Framing::JsonArray,
            unwrapped: None,
            roles: None,
        }
    }

    pub fn read(&mut self, records: &[Record]) -> Result<Vec<Outcome>, Error> {
        let place = &self.input.place;
        let each = records.par_iter().with_min_len(MIN_RECORDS_PER_THREAD);
        let parsed: Vec<Parsed> =
            each.map(|r| Ok((parse(r, place, self.in_array)?, r.line, r.number))).collect();
        let mut outcomes = Vec::new();
        let parsed = self.unwrap(parsed, &mut outcomes);
        if self.roles.is_none()
            && let Some((_, line, _)) = parsed.iter().flatten().next()
        {
            let roles = self.judge(parsed.iter().flatten().map(|(fields, ..)| fields), *line)?;
            outcomes.extend(roles.notes(place).map(Outcome::Note));
            self.roles = Some(roles);
        }
        let roles = self.roles.clone().unwrap_or_default();
        let given = Role::ALL.map(|role| role.setting(self.options).1);
        let mut wanted =
            roles.columns.iter().flatten().map(|name| &**name).chain(given.into_iter().flatten());
        let depth = if wanted.any(|name| name.contains('.')) { MAX_NESTING } else { 0 };
        let article = |last: &mut Option<RowReader>, parsed: Parsed| -> Result<Article, Error> {
            let (mut fields, line, number) = parsed?;
            let (place, given) = (place.at(line), fields.0.len());
            fields.0.extend(fields.nested(depth));
            // The columns of the object before are nearly always this one's too.
            let columns = match last.take().filter(|last| last.names.iter().eq(fields.names())) {
                Some(columns) => columns,
                None => RowReader::new(
                    fields.names().cloned().collect(),
                    given,
                    &roles,
                    self.options,
                    &place,
                )?,
            };
            last.insert(columns).article(
                fields.0.into_iter().map(|(_, cell)| cell).collect(),
                &place,
                number,
            )
        };
        let each = parsed.into_par_iter().with_min_len(MIN_RECORDS_PER_THREAD);
        outcomes.par_extend(
            each.map_init(|| None, |last, parsed| Outcome::from(article(last, parsed))),
        );
        Ok(outcomes)
    }

    /// The records that `parsed` are or wrap. The articles of feeds, and notes, go to `outcomes`.
    fn unwrap(&mut self, parsed: Vec<Parsed>, outcomes: &mut Vec<Outcome>) -> Vec<Parsed> {
        let (place, text_column) = (&self.input.place, self.options.text_column.as_deref());
        let names_own_text = |fields: &Fields| {
            text_column
                .and_then(|name| fields.get(name))
                .is_some_and(|cell| cell.as_str().is_some())
        };
        let mut records = Vec::with_capacity(parsed.len());
        for record in parsed {
            let wrapper = record
                .as_ref()
                .ok()
                .filter(|(fields, ..)| self.unwrapped != Some(None) && !names_own_text(fields));
            let count = self.unwrapped.get_or_insert(None);
            let before = count.unwrap_or(0);
            let Some((fields, line, _)) = wrapper else {
                records.push(record);
                continue;
            };
            if text_column.is_none() && feed::json::is_feed(fields) {
                let read = feed::json::read(fields, before + 1, place)
                    .unwrap_or_else(|error| vec![Outcome::Bad(error)]);
                *count = Some(
                    before
                        + read
                            .iter()
                            .filter(|outcome| matches!(outcome, Outcome::Article(_)))
                            .count() as u64,
                );
                outcomes.extend(read);
            } else if let Some(Wrapped { records: inner, read, unread }) =
                documents::unwrap(fields, self.in_array)
            {
                if read.len() > 1 || !unread.is_empty() {
                    outcomes.push(Outcome::Note(Note::Lists {
                        place: place.clone(),
                        read,
                        unread,
                    }));
                }
                *count = Some(before + inner.len() as u64);
                records.extend(
                    inner
                        .into_iter()
                        .zip(before + 1..)
                        .map(|(fields, number)| Ok((fields, *line, number))),
                );
            } else {
                records.push(record);
            }
        }
        records
    }

    fn judge<'f>(
        &self,
        records: impl Iterator<Item = &'f Fields>,
        line: u64,
    ) -> Result<Roles, Error> {
        let (mut names, mut column_of) = (Vec::<Arc<str>>::new(), HashMap::new());
        let mut previewed = Vec::new();
        for (row, record) in records.enumerate() {
            // A key may first appear late, so later records are previewed if they bring one.
            if row < PREVIEW_ROWS
                || previewed.len() < 2 * PREVIEW_ROWS
                    && record.names().any(|name| !column_of.contains_key(name))
            {
                let cells = [record.0.clone(), record.nested(MAX_NESTING)].concat();
                for (name, _) in &cells {
                    column_of.entry(name.clone()).or_insert_with(|| {
                        names.push(name.clone());
                        names.len() - 1
                    });
                }
                previewed.push(cells);
            }
        }
        if names.len() > crate::limits::MAX_COLUMNS {
            return Err(self.input.place.at(line).too_many_columns());
        }
        let mut cells = vec![vec![&Cell::Empty; previewed.len()]; names.len()];
        for (row, record) in previewed.iter().enumerate() {
            record.iter().for_each(|(name, cell)| cells[column_of[name]][row] = cell);
        }
        let preview = Preview { names: &names, cells, is_partial: self.input.is_live() };
        Roles::find(&preview, self.options, &self.input.place).map_err(|error| match error {
            Error::NoTextColumn { place, columns } => {
                Error::NoTextColumn { place: place.at(line), columns }
            }
            other => other,
        })
    }
}

pub(super) fn parse(record: &Record, place: &Place, in_array: bool) -> Result<Fields, Error> {
    let text = record.text(place)?.trim();
    let failed =
        |error: serde_json::Error| place.invalid_json(record.line, text.as_bytes(), &error);
    if text.starts_with('{') {
        return serde_json::from_str(text).map_err(failed);
    }
    let item: Cell = serde_json::from_str(text).map_err(failed)?;
    let is_text = item.as_str().is_some() || in_array && item.is_blank();
    is_text
        .then(|| documents::record(item))
        .flatten()
        .ok_or_else(|| place.at(record.line).broken("not a JSON object"))
}
