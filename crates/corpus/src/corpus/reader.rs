//! Opens one input in its format, and reads it a portion at a time.

use super::outcome::{MIN_RECORDS_PER_THREAD, Outcome, PREVIEW_ROWS, Room};
use super::rows::{self, Body};
use super::{feed, json, whole};
use crate::credit::Known;
use crate::encoding::{TextStream, decode};
use crate::grid::article_header::named_roles;
use crate::grid::{Row, delimited, workbook};
use crate::input::whole_limit;
use crate::records::{Framing, Record, Records};
use crate::{Article, Encoding, Error, Format, Place, ReadOptions, earlier_output, input::Input};
use rayon::prelude::*;
use std::sync::Arc;

pub(super) struct Reader<'a> {
    input: &'a Input,
    /// Read already: a workbook, a feed, or the rows that came with a header.
    ready: std::vec::IntoIter<Outcome>,
    rest: Option<(Records, Kind<'a>)>,
    /// Held back until the records before it are handed over.
    failure: Option<Error>,
}

enum Kind<'a> {
    Lines,
    Json(json::Objects<'a>),
    Delimited(Body),
}

type Opened<'a> = (Vec<Outcome>, Option<(Records, Kind<'a>)>);

impl<'a> Reader<'a> {
    pub fn open(input: &'a Input, options: &'a ReadOptions) -> Result<Self, Error> {
        let place = &input.place;
        let (bytes, format) = input.open_as()?;
        let text = |bytes| TextStream::new(bytes, options.encoding, place.clone());
        let (ready, rest) = match format {
            Some(Format::Workbook) => {
                (rows::read_workbook(workbook::read(bytes, place, options)?, options)?, None)
            }
            Some(format @ (Format::Csv | Format::Tsv)) => {
                open_delimited(text(bytes), format, input, options)?
            }
            Some(Format::Lines) => {
                (Vec::new(), Some((Records::new(text(bytes), Framing::Lines), Kind::Lines)))
            }
            _ => open_by_content(text(bytes), format, input, options)?,
        };
        Ok(Self { input, ready: ready.into_iter(), rest, failure: None })
    }

    /// The next portion, or `None` at the end. After an error nothing more can be read.
    pub fn read(&mut self, mut room: Room) -> Result<Option<Vec<Outcome>>, Error> {
        let mut ready = Vec::new();
        while room.is_left()
            && let Some(outcome) = self.ready.next()
        {
            room.take(outcome.size());
            ready.push(outcome);
        }
        if !ready.is_empty() {
            return Ok(Some(ready));
        }
        let Some((records, kind)) = &mut self.rest else { return Ok(None) };
        // Columns are judged by the first portion, which must not depend on what came before.
        room = Room { articles: room.articles.max(PREVIEW_ROWS), bytes: room.bytes.max(4 << 20) };
        let mut portion = Vec::new();
        while room.is_left() && self.failure.is_none() {
            match records.next(portion.is_empty() || !self.input.is_live()) {
                Ok(Some(record)) => {
                    room.take(record.size());
                    portion.push(record);
                }
                Ok(None) => break,
                Err(error) => self.failure = Some(error),
            }
        }
        if portion.is_empty() {
            return self.failure.take().map_or(Ok(None), Err);
        }
        let place = &self.input.place;
        let each = portion.par_iter().with_min_len(MIN_RECORDS_PER_THREAD);
        Ok(Some(match kind {
            Kind::Lines => each.map(|record| line_article(record, place).into()).collect(),
            Kind::Json(objects) => objects.read(&portion)?,
            Kind::Delimited(body) => body.read(each.map(|record| Row::of(record, place)).collect()),
        }))
    }
}

fn open_by_content<'a>(
    mut text: TextStream,
    format: Option<Format>,
    input: &'a Input,
    options: &'a ReadOptions,
) -> Result<Opened<'a>, Error> {
    if let Some(framing) = json::framing(&mut text, format)?.or(format.map(|_| Framing::Lines)) {
        let objects = json::Objects::new(input, options, framing);
        return Ok((Vec::new(), Some((Records::new(text, framing), Kind::Json(objects)))));
    }
    let is_feed = feed::is_feed(text.buffered());
    if input.is_line_feed && !is_feed {
        return Ok((Vec::new(), Some((Records::new(text, Framing::Lines), Kind::Lines))));
    }
    let (what, limit) = whole_limit(is_feed);
    while !text.ended() && text.buffered().len() <= limit {
        text.fill()?;
    }
    if text.buffered().len() > limit {
        return Err(text.place.too_large(what, limit as u64));
    }
    let whole = decode(text.buffered(), Some(Encoding::UTF_8), &text.place)?;
    let outcomes = match whole.trim() {
        "" => Vec::new(),
        _ if feed::is_feed(whole.as_bytes()) => feed::read(&whole, &text.place)?,
        _ => whole::read(&whole, Format::Text, input, options)?,
    };
    Ok((outcomes, None))
}

/// Reads the first rows. On a pipe it waits for none beyond a header that has the usual names.
fn open_delimited<'a>(
    text: TextStream,
    format: Format,
    input: &Input,
    options: &ReadOptions,
) -> Result<Opened<'a>, Error> {
    let mut records = delimited::open(text, format, |cells| named_roles(cells, options))?;
    let (mut head, mut broken): (Vec<Row>, _) = (Vec::new(), None);
    let (mut has_header, mut room) = (false, Room { articles: PREVIEW_ROWS, ..Room::BATCH });
    while room.is_left()
        && broken.is_none()
        && let Some(record) = records.next(!has_header || !input.is_live())?
    {
        match Row::of(&record, &input.place) {
            Ok(row) if row.filled().next().is_none() => {}
            Ok(row) => {
                has_header |= named_roles(&row.cells, options) > 0;
                room.take(record.size());
                head.push(row);
            }
            Err(error) if has_header || head.len() > 1 => broken = Some(error),
            Err(error) => return Err(error),
        }
    }
    let Some((body, mut ready)) = Body::find(head, None, &input.place, options)? else {
        return Ok((Vec::new(), None));
    };
    ready.extend(broken.map(Outcome::Bad));
    Ok((ready, Some((records, Kind::Delimited(body)))))
}

fn line_article(record: &Record, place: &Place) -> Result<Article, Error> {
    let article =
        Article::new(crate::Cell::Empty, record.text(place)?.trim()).credited(&Known::default());
    Ok(Article { source: Arc::clone(&place.source), row: Some(record.line), ..article })
}

/// Whether the input is read in one go, and so can be read beside others.
pub(super) fn is_small(input: &Input) -> bool {
    match input.format {
        Some(Format::Text | Format::Html | Format::Markdown | Format::Feed) => true,
        Some(Format::Json) => !input.named && input.size() < 1 << 20,
        _ => false,
    }
}

pub(super) fn read_small(
    input: &Input,
    options: &ReadOptions,
    buffer: &mut Vec<u8>,
) -> Result<Vec<Outcome>, Error> {
    input.read_whole(buffer)?;
    let text = decode(buffer, options.encoding, &input.place)?;
    let skipped = |reason: &str| Ok(vec![Outcome::NotAnArticle(reason.into())]);
    match input.format.unwrap_or(Format::Text) {
        _ if !input.named && earlier_output::opens_like_result(&text) => {
            skipped(earlier_output::REASON)
        }
        _ if input.is_line_feed && text.trim().is_empty() => skipped("empty feed"),
        Format::Feed if text.trim().is_empty() => skipped("no text in it"),
        Format::Feed if !input.named && !feed::is_feed(text.as_bytes()) => {
            skipped("XML that is no feed")
        }
        Format::Feed if feed::is_feed(text.as_bytes()) || options.format.is_some() => {
            feed::read(&text, &input.place)
        }
        Format::Json => {
            let held = Input::memory(&input.place.source, text.into_owned().into(), Format::Json);
            let options = ReadOptions { encoding: Some(Encoding::UTF_8), ..options.clone() };
            let mut reader = Reader::open(&held, &options)?;
            let portions = std::iter::from_fn(|| reader.read(Room::BATCH).transpose());
            let mut outcomes: Vec<_> =
                portions.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
            if let [Outcome::Article(only)] | [Outcome::Note(_), Outcome::Article(only)] =
                &mut outcomes[..]
                && only.id.is_blank()
            {
                only.id = (*only.source).into();
            }
            Ok(outcomes)
        }
        format => whole::read(&text, format, input, options),
    }
}
