//! CSV and its relatives: which delimiter.

use super::header::HEAD_ROWS;
use crate::records::{Framing, Records};
use crate::{Cell, Error, Format, encoding::TextStream};

/// The text from which the delimiter is chosen.
const SAMPLE_BYTES: usize = 256 << 10;

/// Chooses the delimiter, and returns the records. `header_score` rates a row as a header.
pub(crate) fn open(
    mut text: TextStream,
    format: Format,
    header_score: impl Fn(&[Cell]) -> usize,
) -> Result<Records, Error> {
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
        let rated = b",;\t".map(|delimiter| {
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
    Ok(records)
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
fn rate(sample: &[u8], delimiter: u8, header_score: impl Fn(&[Cell]) -> usize) -> (usize, usize) {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(sample);
    let rate_row = |record: csv::StringRecord| {
        (header_score(&record.iter().map(Cell::from).collect::<Vec<_>>()), record.len())
    };
    let rows: Vec<_> = reader.records().take(HEAD_ROWS).flatten().map(rate_row).collect();
    rows.iter().copied().filter(|&(score, _)| score > 0).max().unwrap_or_else(|| {
        let alike = |width| rows.iter().filter(|row| row.1 == width && width > 1).count();
        // A delimiter that stands in a few cells only is part of their text.
        (0, rows.iter().map(|row| alike(row.1)).filter(|&n| 3 * n >= rows.len()).max().unwrap_or(0))
    })
}
