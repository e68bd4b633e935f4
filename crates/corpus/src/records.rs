//! Cuts a stream into records, whose ends csv-core and serde_json find.
//!
//! They are driven over a window of our own, so that a pipe is answered as soon as a record is
//! whole, and a broken line costs only itself.

use crate::limits::{MAX_ARTICLE_BYTES, MAX_COLUMNS, MAX_DOCUMENT_BYTES};
use crate::{Error, Place, encoding::TextStream};
use csv_core::ReadRecordResult;
use memchr::{memchr, memchr_iter, memchr2};
use serde::de::IgnoredAny;

/// Backticks and the name of a language.
const MAX_FENCE_BYTES: usize = 16;

/// What ends a record.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Framing {
    Lines,
    /// A line end outside quotes, with this delimiter between cells.
    Delimited(u8),
    /// The end of an element of a JSON array.
    JsonArray,
    /// The end of a JSON value that may span lines.
    JsonValues,
}

pub(crate) struct Record {
    /// The line on which it starts.
    pub line: u64,
    /// Its position, counting blank records as a spreadsheet does.
    pub number: u64,
    /// Where each cell ends in its text, if it is a row.
    pub cell_ends: Vec<usize>,
    /// Whether it stands below the Markdown fence that held the table.
    pub is_below_fence: bool,
    bytes: Vec<u8>,
    flaw: Option<&'static str>,
}

impl Record {
    pub fn size(&self) -> usize {
        self.bytes.len() + 32 * self.cell_ends.len()
    }

    pub fn text(&self, place: &Place) -> Result<&str, Error> {
        match self.flaw {
            Some(flaw) => Err(place.at(self.line).broken(flaw)),
            None => TextStream::check(place, self.line, &self.bytes),
        }
    }
}

pub(crate) struct Records {
    text: TextStream,
    framing: Framing,
    csv: csv_core::Reader,
    cells: Vec<u8>,
    cell_ends: Vec<usize>,
    line: u64,
    number: u64,
    /// Whether the next line end belongs to the record before.
    in_line: bool,
    after_carriage_return: bool,
    array_is_open: bool,
    /// The lines of backticks so far. A table that is copied from a chat or a wiki has two.
    fences: usize,
}

impl Records {
    pub fn new(text: TextStream, framing: Framing) -> Self {
        let (csv, columns) = match framing {
            Framing::Delimited(byte) => {
                (csv_core::ReaderBuilder::new().delimiter(byte).build(), MAX_COLUMNS)
            }
            _ => (csv_core::Reader::default(), 0),
        };
        let (cells, cell_ends) = (Vec::new(), vec![0; columns]);
        let (in_line, after_carriage_return, array_is_open) = Default::default();
        Self {
            text,
            framing,
            csv,
            cells,
            cell_ends,
            line: 1,
            number: 0,
            in_line,
            after_carriage_return,
            array_is_open,
            fences: 0,
        }
    }

    /// The next record that is not blank. Without `wait`, only one that is already buffered.
    pub fn next(&mut self, wait: bool) -> Result<Option<Record>, Error> {
        loop {
            self.skip_separators();
            let (held, place) = (self.text.buffered().len(), self.text.place.at(self.line));
            let found = if held == 0 { None } else { self.cut(&place)? };
            let limit = if self.framing == Framing::JsonValues {
                MAX_DOCUMENT_BYTES
            } else {
                MAX_ARTICLE_BYTES
            };
            if found.as_ref().map_or(held, |(length, _)| *length) > limit {
                return Err(place.too_large("the line or record (is a quote open?)", limit as u64));
            }
            match found {
                Some((length, record)) => {
                    self.line += memchr_iter(b'\n', &self.text.buffered()[..length]).count() as u64;
                    self.text.consume(length);
                    (self.number, self.in_line) = (record.number, true);
                    if record.bytes.trim_ascii_start().starts_with(b"```")
                        && record.bytes.len() < MAX_FENCE_BYTES
                    {
                        self.fences += 1;
                    } else if !record.cell_ends.is_empty() || !record.bytes.trim_ascii().is_empty()
                    {
                        return Ok(Some(record));
                    }
                }
                None if self.text.ended() && self.array_is_open => {
                    return Err(place.broken("the JSON array is cut off"));
                }
                None if self.text.ended() || !wait => return Ok(None),
                // A long record is tried again only once it has doubled, which keeps the time linear.
                None => {
                    self.text.fill_to(if held < 1 << 20 { 0 } else { (2 * held).min(limit + 1) })?
                }
            }
        }
    }

    fn skip_separators(&mut self) {
        let is_json = matches!(self.framing, Framing::JsonArray | Framing::JsonValues);
        loop {
            let length = match self.text.buffered() {
                [b'\n', ..] if self.after_carriage_return => 1,
                [b'\n' | b'\r', ..] => {
                    self.line += 1;
                    self.number += u64::from(!std::mem::take(&mut self.in_line) && !is_json);
                    1
                }
                // Files that were joined end to end have a BOM in the middle.
                [0xEF, 0xBB, 0xBF, ..] => 3,
                [b' ' | b'\t' | b',', ..] if is_json => 1,
                [byte @ (b'[' | b']'), ..]
                    if self.framing == Framing::JsonArray
                        && self.array_is_open == (*byte == b']') =>
                {
                    self.array_is_open ^= true;
                    1
                }
                _ => return,
            };
            self.after_carriage_return = self.text.buffered()[0] == b'\r';
            self.text.consume(length);
        }
    }

    /// The next record and its length without the line end, if it is whole.
    fn cut(&mut self, place: &Place) -> Result<Option<(usize, Record)>, Error> {
        let (bytes, ended) = (self.text.buffered(), self.text.ended());
        let record = |bytes: &[u8], cell_ends: &[usize], flaw| Record {
            line: self.line,
            number: self.number + 1,
            cell_ends: cell_ends.into(),
            is_below_fence: self.fences > 0 && self.fences.is_multiple_of(2),
            bytes: bytes.into(),
            flaw,
        };
        let line = || {
            memchr2(b'\n', b'\r', bytes).or(ended.then_some(bytes.len())).map(|end| &bytes[..end])
        };
        let delimiter = match self.framing {
            Framing::Delimited(delimiter) => delimiter,
            Framing::Lines => {
                self.after_carriage_return = false;
                return Ok(line().map(|line| (line.len(), record(line, &[], None))));
            }
            Framing::JsonArray | Framing::JsonValues => {
                let mut values =
                    serde_json::Deserializer::from_slice(bytes).into_iter::<IgnoredAny>();
                return match values.next() {
                    Some(Err(error)) if !error.is_eof() || ended && !self.array_is_open => {
                        Err(place.invalid_json(self.line, bytes, &error))
                    }
                    Some(Ok(_)) => Ok(Some((
                        values.byte_offset(),
                        record(&bytes[..values.byte_offset()], &[], None),
                    ))),
                    _ => Ok(None),
                };
            }
        };
        self.after_carriage_return = false;
        self.csv.reset();
        self.cells.resize(self.cells.len().max(bytes.len() + 1), 0);
        let (mut result, read, written, mut count) =
            self.csv.read_record(bytes, &mut self.cells, &mut self.cell_ends);
        let length = read - usize::from(result == ReadRecordResult::Record);
        if result == ReadRecordResult::InputEmpty && ended {
            let last =
                self.csv.read_record(&[], &mut self.cells[written..], &mut self.cell_ends[count..]);
            (result, count) = (last.0, count + last.3);
        }
        let (cells, ends) = (&self.cells[..written], &self.cell_ends[..count]);
        match result {
            ReadRecordResult::OutputEndsFull => return Err(place.too_many_columns()),
            ReadRecordResult::Record if is_well_quoted(&bytes[..length], cells, ends) => {
                return Ok(Some((length, record(cells, ends, None))));
            }
            ReadRecordResult::Record => {}
            _ => return Ok(None),
        }
        Ok(line().map(|line| {
            // TSV is often written without quoting, and a cell may open with a quotation.
            if delimiter == b'\t' && memchr_iter(b'"', line).count().is_multiple_of(2) {
                let tabs = memchr_iter(b'\t', line).chain([line.len()]);
                let ends: Vec<usize> = tabs.enumerate().map(|(before, at)| at - before).collect();
                let cells: Vec<u8> = line.iter().copied().filter(|&byte| byte != b'\t').collect();
                return (line.len(), record(&cells, &ends, None));
            }
            (
                line.len(),
                record(
                    line,
                    &[],
                    Some("a quote is not closed, or one inside a cell is not doubled"),
                ),
            )
        }))
    }
}

/// csv-core takes an unclosed quote for one long cell. A well quoted cell is as long in the file as
/// its text, its doubled quotes and the two around it.
fn is_well_quoted(mut written: &[u8], cells: &[u8], ends: &[usize]) -> bool {
    let mut start = 0;
    memchr(b'"', written).is_none()
        || ends.iter().all(|&end| {
            let cell = &cells[std::mem::replace(&mut start, end)..end];
            let is_quoted = written.first() == Some(&b'"');
            let length =
                cell.len() + if is_quoted { 2 + memchr_iter(b'"', cell).count() } else { 0 };
            let is_closed = !is_quoted || written.get(length - 1) == Some(&b'"');
            written = written.get(length + 1..).unwrap_or_default();
            is_closed
        })
}
