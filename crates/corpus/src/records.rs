//! Cuts a stream into records, and leaves their parsing to libraries on other threads.
//!
//! Only the cutting is ours, because the parsers cannot say whether a further record is buffered,
//! cannot resume after a broken one, and take an unclosed quote for one long cell.

use memchr::{memchr, memchr_iter, memchr2, memchr3};

use crate::{Error, Place, encoding::TextStream, limits::MAX_ARTICLE_BYTES};

/// What ends a record.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Framing {
    Lines,
    /// A line end outside quotes, with this delimiter between cells.
    Delimited(u8),
    /// A comma or bracket between the elements of a JSON array.
    JsonArray,
}

pub(crate) struct Record {
    /// The line on which it starts.
    pub line: u64,
    /// Its position, counting blank records as a spreadsheet does.
    pub number: u64,
    /// Its quotation marks are part of the text.
    pub is_unquoted_tsv: bool,
    bytes: Vec<u8>,
    flaw: Option<&'static str>,
}

impl Record {
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn text(&self, place: &Place) -> Result<&str, Error> {
        if let Some(flaw) = self.flaw {
            return Err(place.at(self.line).broken(flaw));
        }
        // Files that were joined end to end have a BOM in the middle.
        Ok(TextStream::check(place, self.line, &self.bytes)?.trim_start_matches('\u{feff}'))
    }
}

pub(crate) struct Records {
    text: TextStream,
    framing: Framing,
    scan: Scan,
    line: u64,
    number: u64,
    after_carriage_return: bool,
    array_is_open: bool,
}

impl Records {
    pub fn new(text: TextStream, framing: Framing) -> Self {
        let scan = Scan::default();
        Self {
            text,
            framing,
            scan,
            line: 1,
            number: 0,
            after_carriage_return: false,
            array_is_open: false,
        }
    }

    /// The next record that is not blank. Without `wait`, only one that is already buffered.
    pub fn next(&mut self, wait: bool) -> Result<Option<Record>, Error> {
        loop {
            self.skip_separators();
            let (buffered, ended) = (self.text.buffered(), self.text.ended());
            let cut = match self.framing {
                Framing::Lines => self.scan.line(buffered),
                Framing::Delimited(delimiter) => self.scan.row(buffered, delimiter, ended),
                Framing::JsonArray => self.scan.element(buffered),
            };
            let (length, flaw) = match cut {
                Cut::At(length) => (length, None),
                Cut::UnclosedQuote => (
                    memchr2(b'\n', b'\r', buffered).unwrap_or(buffered.len()),
                    Some("a quote is not closed, or one inside a cell is not doubled"),
                ),
                Cut::NotYet if ended && self.array_is_open => {
                    return Err(self.text.place.at(self.line).broken("the JSON array is cut off"));
                }
                Cut::NotYet if ended && buffered.is_empty() => return Ok(None),
                Cut::NotYet if ended || buffered.len() > MAX_ARTICLE_BYTES => {
                    (buffered.len(), None)
                }
                Cut::NotYet if wait => {
                    self.text.fill()?;
                    continue;
                }
                Cut::NotYet => return Ok(None),
            };
            if length > MAX_ARTICLE_BYTES {
                let what =
                    if self.scan.quoted { "a quoted cell (is it closed?)" } else { "the line" };
                return Err(self
                    .text
                    .place
                    .at(self.line)
                    .too_large(what, MAX_ARTICLE_BYTES as u64));
            }
            let record = self.take(length, flaw);
            if !record.bytes.trim_ascii().is_empty() {
                return Ok(Some(record));
            }
        }
    }

    fn skip_separators(&mut self) {
        while let Some(&byte) = self.text.buffered().first() {
            let in_array = self.framing == Framing::JsonArray;
            if std::mem::take(&mut self.after_carriage_return) && byte == b'\n' {
                // The second half of a CRLF, whose line is counted already.
            } else if in_array && byte.is_ascii_whitespace() {
                self.line += u64::from(byte == b'\n');
            } else if in_array && byte == b'[' && !self.array_is_open {
                self.array_is_open = true;
            } else {
                return;
            }
            self.text.consume(1);
        }
    }

    fn take(&mut self, length: usize, flaw: Option<&'static str>) -> Record {
        let (bytes, rest) = self.text.buffered().split_at(length);
        let end = rest.first().copied();
        self.number += 1;
        let record = Record {
            line: self.line,
            number: self.number,
            is_unquoted_tsv: self.scan.is_unquoted_tsv,
            bytes: bytes.into(),
            flaw,
        };
        self.line += memchr_iter(b'\n', bytes).count() as u64;
        self.line += u64::from(matches!(end, Some(b'\n' | b'\r')));
        self.after_carriage_return = end == Some(b'\r');
        self.array_is_open &= end != Some(b']');
        self.scan = Scan::default();
        self.text.consume(length + usize::from(end.is_some()));
        record
    }
}

enum Cut {
    At(usize),
    UnclosedQuote,
    NotYet,
}

/// How far the search for a record's end has come, so that a long record is scanned only once.
#[derive(Default)]
struct Scan {
    offset: usize,
    quoted: bool,
    is_unquoted_tsv: bool,
    depth: usize,
}

impl Scan {
    fn line(&mut self, bytes: &[u8]) -> Cut {
        let start = std::mem::replace(&mut self.offset, bytes.len());
        memchr2(b'\n', b'\r', &bytes[start..]).map_or(Cut::NotYet, |at| Cut::At(start + at))
    }

    fn row(&mut self, bytes: &[u8], delimiter: u8, ended: bool) -> Cut {
        loop {
            let rest = &bytes[self.offset..];
            let found =
                if self.quoted { memchr(b'"', rest) } else { memchr3(b'"', b'\n', b'\r', rest) };
            let Some(at) = found.map(|at| self.offset + at) else {
                self.offset = bytes.len();
                return if self.quoted && ended { Cut::UnclosedQuote } else { Cut::NotYet };
            };
            self.offset = at + 1;
            if !self.quoted {
                if bytes[at] != b'"' {
                    return Cut::At(at);
                }
                self.quoted = !self.is_unquoted_tsv && (at == 0 || bytes[at - 1] == delimiter);
                continue;
            }
            match bytes.get(at + 1) {
                None if !ended => {
                    self.offset = at;
                    return Cut::NotYet;
                }
                Some(b'"') => self.offset += 1,
                None | Some(b'\n' | b'\r') => self.quoted = false,
                Some(&next) if next == delimiter => self.quoted = false,
                // TSV is often written without quoting, and a cell may open with a quotation.
                Some(_) if delimiter == b'\t' && memchr(b'\n', &bytes[..at]).is_none() => {
                    self.is_unquoted_tsv = true;
                    self.quoted = false;
                }
                Some(_) => return Cut::UnclosedQuote,
            }
        }
    }

    fn element(&mut self, bytes: &[u8]) -> Cut {
        while let Some(&byte) = bytes.get(self.offset) {
            match byte {
                b'"' => self.quoted = !self.quoted,
                b'\\' if self.quoted => self.offset += 1,
                _ if self.quoted => {}
                b',' | b']' if self.depth == 0 => return Cut::At(self.offset),
                b'{' | b'[' => self.depth += 1,
                b'}' | b']' => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
            self.offset += 1;
        }
        Cut::NotYet
    }
}
