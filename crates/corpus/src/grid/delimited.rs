//! CSV and its relatives: which delimiter, and the cells of a record.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use serde_json::Value;

use super::{Row, header::HEAD_ROWS};
use crate::records::{Framing, Record, Records};
use crate::{Error, Format, Place, encoding::TextStream};

/// The text from which the delimiter is chosen.
const SAMPLE_BYTES: usize = 256 << 10;

/// Splits records into cells. One per thread.
pub(crate) struct Splitter {
    reader: Reader,
    cell: Vec<u8>,
}

impl Splitter {
    pub fn new(delimiter: u8) -> Self {
        Self { reader: ReaderBuilder::new().delimiter(delimiter).build(), cell: Vec::new() }
    }

    pub fn row(&mut self, record: &Record, place: &Place) -> Result<Row, Error> {
        let text = record.text(place)?;
        let cells = if record.is_unquoted_tsv {
            text.split('\t').map(Value::from).collect()
        } else {
            self.next_cells(&mut text.as_bytes())
        };
        Ok(Row { number: record.number, line: record.line, cells })
    }

    fn next_cells(&mut self, bytes: &mut &[u8]) -> Vec<Value> {
        self.reader.reset();
        if self.cell.len() <= bytes.len() {
            self.cell.resize(bytes.len() + 1, 0);
        }
        let (mut cells, mut length) = (Vec::new(), 0);
        loop {
            let (result, read, written) = self.reader.read_field(bytes, &mut self.cell[length..]);
            *bytes = &bytes[read..];
            length += written;
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { record_end } => {
                    // Records are checked beforehand; only a sample can be invalid.
                    let text = simdutf8::basic::from_utf8(&self.cell[..length]);
                    cells.push(text.unwrap_or_default().into());
                    length = 0;
                    if record_end {
                        return cells;
                    }
                }
                ReadFieldResult::End | ReadFieldResult::OutputFull => return cells,
            }
        }
    }
}

/// Chooses the delimiter, and returns it with the records. `header_score` rates a row as a header.
pub(crate) fn open(
    mut text: TextStream,
    format: Format,
    header_score: impl Fn(&[Value]) -> usize,
) -> Result<(Records, u8), Error> {
    let usual = if format == Format::Tsv { b'\t' } else { b',' };
    let (delimiter, declared) = loop {
        text.fill()?;
        let sample = &text.buffered()[..text.buffered().len().min(SAMPLE_BYTES)];
        let is_all = text.ended() || sample.len() == SAMPLE_BYTES;
        let whole_lines = memchr::memrchr2(b'\n', b'\r', sample).map_or(0, |at| at + 1);
        let sample = if is_all { sample } else { &sample[..whole_lines] };
        if let Some(delimiter) = declared_delimiter(sample) {
            break (delimiter, true);
        }
        let rated = [b',', b';', b'\t'].map(|delimiter| {
            let (score, fit) = rate(sample, delimiter, &header_score);
            // Commas also stand inside numbers, so among even rows the rarer delimiter wins a tie.
            let preferred =
                if score == 0 && fit > 1 { delimiter != b',' } else { delimiter == usual };
            (score, fit, preferred, delimiter)
        });
        let (score, _, _, delimiter) = rated.into_iter().max().unwrap_or_default();
        if score > 0 || is_all {
            break (delimiter, false);
        }
    };
    let mut records = Records::new(text, Framing::Delimited(delimiter));
    if declared {
        records.next(true)?;
    }
    Ok((records, delimiter))
}

/// Excel's `sep=;` line.
fn declared_delimiter(sample: &[u8]) -> Option<u8> {
    match sample {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter, b'\r' | b'\n', ..] => {
            b",;\t|".contains(delimiter).then_some(*delimiter)
        }
        _ => None,
    }
}

/// The best header's score and width; without a header, how many rows split to one same width.
fn rate(
    mut sample: &[u8],
    delimiter: u8,
    header_score: impl Fn(&[Value]) -> usize,
) -> (usize, usize) {
    let mut splitter = Splitter::new(delimiter);
    let rows: Vec<_> = std::iter::repeat_with(|| splitter.next_cells(&mut sample))
        .take(HEAD_ROWS)
        .map(|cells| (header_score(&cells), cells.len()))
        .collect();
    rows.iter().copied().filter(|&(score, _)| score > 0).max().unwrap_or_else(|| {
        let alike = |width| rows.iter().filter(|row| row.1 == width && width > 1).count();
        (0, rows.iter().map(|row| alike(row.1)).max().unwrap_or(0))
    })
}
