//! Opens one input in its format, and reads it a portion at a time.

use std::sync::Arc;

use rayon::prelude::*;

use super::rows::{self, Body};
use super::{Outcome, Room, json};
use crate::encoding::{TextStream, decode};
use crate::grid::delimited::{self, Splitter};
use crate::grid::{Row, header, workbook};
use crate::records::{Framing, Record, Records};
use crate::{Article, Encoding, Error, Format, Place, ReadOptions, earlier_output};
use crate::{columns::header_score, input::Input, limits::MAX_ARTICLE_BYTES};

/// Fewer records than this are not worth a thread and its parser.
pub(super) const MIN_RECORDS_PER_THREAD: usize = 32;

pub(super) struct Reader<'a> {
    input: &'a Input,
    options: &'a ReadOptions,
    /// Read already: a workbook, or the rows that came with a header.
    ready: std::vec::IntoIter<Outcome>,
    rest: Option<(Records, Kind)>,
    /// Held back until the records before it are handed over.
    failure: Option<Error>,
}

enum Kind {
    Lines,
    Json { checked_flags: bool },
    Delimited { delimiter: u8, body: Body },
}

impl<'a> Reader<'a> {
    pub fn open(input: &'a Input, options: &'a ReadOptions) -> Result<Self, Error> {
        let place = &input.place;
        let (bytes, format) = input.open_as()?;
        let mut ready = Vec::new();
        let rest = if format == Some(Format::Xlsx) {
            ready = rows::read_workbook(workbook::read(bytes, place, options)?, options)?;
            None
        } else {
            let mut text = TextStream::new(bytes, options.encoding, place.clone());
            match format {
                Some(format @ (Format::Csv | Format::Tsv)) => {
                    open_delimited(text, format, input, options, &mut ready)?
                }
                Some(Format::Lines) => Some((Records::new(text, Framing::Lines), Kind::Lines)),
                _ => match json::framing(&mut text)?.or(format.map(|_| Framing::Lines)) {
                    Some(framing) => {
                        Some((Records::new(text, framing), Kind::Json { checked_flags: false }))
                    }
                    None if input.is_live() => {
                        Some((Records::new(text, Framing::Lines), Kind::Lines))
                    }
                    None => {
                        ready.extend(read_to_end(text)?.map(Outcome::Article));
                        None
                    }
                },
            }
        };
        Ok(Self { input, options, ready: ready.into_iter(), rest, failure: None })
    }

    /// The next portion, or `None` at the end. After an error nothing more can be read.
    pub fn read(&mut self, mut room: Room) -> Result<Option<Vec<Outcome>>, Error> {
        let mut ready = Vec::new();
        while room.is_left()
            && let Some(outcome) = self.ready.next()
        {
            room.take(if let Outcome::Article(article) = &outcome {
                article.text.len()
            } else {
                0
            });
            ready.push(outcome);
        }
        if !ready.is_empty() {
            return Ok(Some(ready));
        }
        let Some((records, kind)) = &mut self.rest else {
            return Ok(None);
        };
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
            Kind::Json { checked_flags } => {
                if !std::mem::replace(checked_flags, true) {
                    json::check_flags(&portion, self.input, self.options)?;
                }
                json::read(&portion, place, self.options)
            }
            Kind::Delimited { delimiter, body } => {
                let split = |splitter: &mut Splitter, record| splitter.row(record, place);
                body.read(each.map_init(|| Splitter::new(*delimiter), split).collect())
            }
        }))
    }
}

/// Reads as far as the header, and on a pipe never waits for a row beyond it.
fn open_delimited(
    text: TextStream,
    format: Format,
    input: &Input,
    options: &ReadOptions,
    ready: &mut Vec<Outcome>,
) -> Result<Option<(Records, Kind)>, Error> {
    let (mut records, delimiter) =
        delimited::open(text, format, |cells| header_score(cells, options))?;
    let mut splitter = Splitter::new(delimiter);
    let (mut head, mut broken): (Vec<Row>, _) = (Vec::new(), None);
    let (mut has_header, mut room) = (false, Room { articles: header::HEAD_ROWS, ..Room::BATCH });
    while room.is_left()
        && broken.is_none()
        && let Some(record) = records.next(!has_header || !input.is_live())?
    {
        match splitter.row(&record, &input.place) {
            Ok(row) if row.filled().next().is_none() => {}
            Ok(row) => {
                has_header |= header_score(&row.cells, options) > 0;
                room.take(record.size());
                head.push(row);
            }
            Err(error) if has_header => broken = Some(error),
            Err(error) => return Err(error),
        }
    }
    let Some((mut body, rows)) = Body::find(head, None, &input.place, options)? else {
        return Ok(None);
    };
    *ready = body.read(rows.into_iter().map(Ok).chain(broken.map(Err)).collect());
    Ok(Some((records, Kind::Delimited { delimiter, body })))
}

fn line_article(record: &Record, place: &Place) -> Result<Article, Error> {
    let mut article = Article::new(record.line, record.text(place)?.trim());
    article.source = Arc::clone(&place.source);
    article.row = Some(record.line);
    Ok(article)
}

/// The one article in a stream of unknown format, unless it is empty.
fn read_to_end(mut text: TextStream) -> Result<Option<Article>, Error> {
    while !text.ended() && text.buffered().len() <= MAX_ARTICLE_BYTES {
        text.fill()?;
    }
    if text.buffered().len() > MAX_ARTICLE_BYTES {
        return Err(text.place.too_large("the text", MAX_ARTICLE_BYTES as u64));
    }
    let whole = decode(text.buffered(), Some(Encoding::UTF_8), &text.place)?;
    Ok((!whole.trim().is_empty()).then(|| whole_article(&whole, &text.place)))
}

pub(super) fn read_text_file(
    input: &Input,
    options: &ReadOptions,
    buffer: &mut Vec<u8>,
) -> Result<Outcome, Error> {
    input.read_whole(buffer)?;
    let text = decode(buffer, options.encoding, &input.place)?;
    Ok(if !input.named && earlier_output::is_text_result(&text) {
        Outcome::NotAnArticle(earlier_output::REASON.into())
    } else if input.is_live() && text.trim().is_empty() {
        Outcome::NotAnArticle("empty feed".into())
    } else {
        Outcome::Article(whole_article(&text, &input.place))
    })
}

fn whole_article(text: &str, place: &Place) -> Article {
    Article {
        id: (*place.source).into(),
        source: Arc::clone(&place.source),
        ..Article::from_text(text)
    }
}
