//! The hidden rows, the extent and the number formats of an `.xls` workbook, from its records.

use super::package::{GENERAL, Layout};
use crate::limits::MAX_IMPLIED_CELLS;
use crate::{Error, Place};
use std::io::{self, Cursor, Read, Seek, Write};

const SHEET: u16 = 0x0085;
const FORMAT: u16 = 0x041E;
const ROW: u16 = 0x0208;
const END: u16 = 0x000A;
/// The records that open with a value's row and column.
const VALUES: [u16; 7] = [0x0006, 0x00BD, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E];
const HIDDEN_FLAG: u16 = 0x20;
/// Where a row's record has its flags.
const FLAGS_AT: usize = 12;

/// Mends the number formats in place, and gives the layout of each sheet. What is no such
/// workbook stays as it is, for calamine to refuse.
pub(super) fn prepare(bytes: &mut Vec<u8>, place: &Place) -> Result<Vec<Layout>, Error> {
    let Ok(stream) = with_general_format(bytes) else { return Ok(Vec::new()) };
    let sheets = records(&stream, 0).filter(|&(kind, ..)| kind == SHEET);
    let starts = sheets.filter_map(|(_, _, data)| Some(u32::from_le_bytes(*data.first_chunk()?)));
    let (mut layouts, mut spanned) = (Vec::new(), 0);
    for start in starts {
        let (mut layout, mut extent) = (Layout::default(), (0, 0));
        for (kind, _, data) in records(&stream, start as usize) {
            let row = u64::from(word(data, 0)) + 1;
            if kind == ROW && word(data, FLAGS_AT) & HIDDEN_FLAG != 0 {
                layout.hidden_rows.push(row..=row);
            } else if VALUES.contains(&kind) {
                extent = (row.max(extent.0), (u64::from(word(data, 2)) + 1).max(extent.1));
            }
        }
        spanned += extent.0 * extent.1;
        // Every value takes several bytes, so a full sheet spans fewer cells than it has bytes.
        if spanned > stream.len() as u64 + MAX_IMPLIED_CELLS {
            return Err(place.too_sparse());
        }
        layouts.push(layout);
    }
    Ok(layouts)
}

/// Writes 0 over the G of each [`GENERAL`], and gives the workbook's records.
fn with_general_format(bytes: &mut Vec<u8>) -> io::Result<Vec<u8>> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes))?;
    let name = if file.exists("Workbook") { "Workbook" } else { "Book" };
    let (mut stream, mut content) = (file.open_stream(name)?, Vec::new());
    stream.read_to_end(&mut content)?;
    let wide: Vec<u8> = GENERAL.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let narrow = encoding_rs::SHIFT_JIS.encode(GENERAL).0;
    for (_, start, data) in records(&content, 0).filter(|&(kind, ..)| kind == FORMAT) {
        for at in
            [&wide[..], &narrow].into_iter().flat_map(|name| memchr::memmem::find_iter(data, name))
        {
            stream.seek(io::SeekFrom::Start((start + at) as u64))?;
            stream.write_all(b"0")?;
        }
    }
    stream.flush()?;
    Ok(content)
}

/// The kind, the place and the data of each record from `start` to the end of its sheet.
fn records(stream: &[u8], mut start: usize) -> impl Iterator<Item = (u16, usize, &[u8])> {
    std::iter::from_fn(move || {
        let head = stream.get(start..)?.get(..4)?;
        let (kind, at) = (word(head, 0), start + 4);
        start = at + usize::from(word(head, 2));
        (kind != END).then_some((kind, at, stream.get(at..start)?))
    })
}

fn word(data: &[u8], at: usize) -> u16 {
    data.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&bytes| u16::from_le_bytes(bytes))
}
