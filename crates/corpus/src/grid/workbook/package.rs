//! What calamine leaves undone with a workbook: its size, its hidden rows, and `G/標準`.

use super::{ods, xls, xlsx};
use crate::limits::MAX_WORKBOOK_BYTES;
use crate::{Error, Place};
use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use std::collections::HashMap;
use std::io::{self, BufReader, Cursor, Read};
use std::ops::RangeInclusive;
use zip::ZipArchive;

/// Japanese Excel's name for the format `General`. calamine takes its G for an era.
pub(super) const GENERAL: &str = "G/標準";

/// What a sheet looks like, beyond its values.
#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    /// By their numbers, ascending.
    pub hidden_rows: Vec<RangeInclusive<u64>>,
    /// The merged cells that calamine does not tell.
    pub merged: Vec<Dimensions>,
}

impl Layout {
    pub fn hides(&self, row: u64) -> bool {
        let at = self.hidden_rows.partition_point(|rows| *rows.end() < row);
        self.hidden_rows.get(at).is_some_and(|rows| rows.contains(&row))
    }
}

/// A workbook that is safe to open.
pub(super) struct Package {
    pub bytes: Vec<u8>,
    /// By the sheet's place in the workbook. Those of an `.xlsx` are read when they are wanted.
    layouts: Option<Vec<Layout>>,
}

impl Package {
    pub fn check(mut bytes: Vec<u8>, place: &Place) -> Result<Self, Error> {
        let too_large = || place.too_large("the unpacked workbook", MAX_WORKBOOK_BYTES);
        let mut room = MAX_WORKBOOK_BYTES;
        if bytes.len() as u64 > room {
            return Err(too_large());
        }
        if !bytes.starts_with(b"PK") {
            let layouts = xls::prepare(&mut bytes, place)?;
            return Ok(Self { bytes, layouts: Some(layouts) });
        }
        let damaged = |cause| place.damaged_workbook(cause);
        let mut archive = ZipArchive::new(Cursor::new(&bytes[..])).map_err(damaged)?;
        for index in 0..archive.len() {
            let part = archive.by_index(index).map_err(damaged)?;
            if part.size() > room {
                return Err(too_large());
            }
            // The declared size refuses quickly, but may be wrong.
            let size = io::copy(&mut part.take(room + 1), &mut io::sink());
            room = room
                .checked_sub(size.map_err(|cause| damaged(cause.into()))?)
                .ok_or_else(too_large)?;
        }
        let is_ods = archive.index_for_name(ods::CONTENT).is_some();
        let layouts = is_ods.then(|| ods::layouts(&bytes, place)).transpose()?;
        let restyled = xlsx::with_general_format(&bytes).map_err(damaged)?;
        Ok(Self { bytes: restyled.unwrap_or(bytes), layouts })
    }

    /// The layout of the sheet that has this place and this name.
    pub fn layout(&self, index: usize, name: &str) -> Layout {
        match &self.layouts {
            Some(layouts) => layouts.get(index).cloned().unwrap_or_default(),
            None => xlsx::layout(&self.bytes, name),
        }
    }
}

/// Visits each event of an XML part of a zip file, as far as it can be read.
pub(super) fn scan(bytes: &[u8], part: &str, mut visit: impl FnMut(Event)) {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else { return };
    let Ok(part) = archive.by_name(part) else { return };
    let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(part)), Vec::new());
    let config = xml.config_mut();
    // No stricter than calamine, which must not get further than this does.
    (config.expand_empty_elements, config.check_end_names) = (true, false);
    (config.allow_dangling_amp, config.allow_unmatched_ends) = (true, true);
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer) {
            Ok(Event::Eof) | Err(_) => return,
            Ok(event) => visit(event),
        }
    }
}

/// A tag's attributes, by their names without a prefix.
pub(super) fn attributes(tag: &BytesStart) -> HashMap<String, String> {
    let entry = |attribute: quick_xml::events::attributes::Attribute| {
        let value = quick_xml::escape::unescape(&attribute.value).ok()?.into_owned();
        Some((attribute.key.local_name().as_ref().to_owned(), value))
    };
    tag.attributes().flatten().filter_map(entry).collect()
}
