//! What calamine leaves undone with a workbook's zip file: its size, hidden rows, and `G/標準`.

use crate::limits::MAX_WORKBOOK_BYTES;
use crate::{Error, Place};
use quick_xml::events::Event;
use std::collections::{HashMap, HashSet};
use std::io::{self, BufReader, Cursor, Read, Write};
use zip::{ZipArchive, ZipWriter, result::ZipResult, write::SimpleFileOptions};

const STYLES: &str = "xl/styles.xml";
/// Japanese Excel's name for the format `General`. calamine takes its G for an era.
const GENERAL: &str = "G/標準";

pub(super) struct Package {
    pub bytes: Vec<u8>,
}

impl Package {
    pub fn check(bytes: Vec<u8>, place: &Place) -> Result<Self, Error> {
        let too_large = || place.too_large("the unpacked workbook", MAX_WORKBOOK_BYTES);
        let mut room = MAX_WORKBOOK_BYTES;
        if bytes.len() as u64 > room {
            return Err(too_large());
        }
        if !bytes.starts_with(b"PK") {
            return Ok(Self { bytes });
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
        let restyled = with_general_format(&mut archive).map_err(damaged)?;
        Ok(Self { bytes: restyled.unwrap_or(bytes) })
    }

    /// The numbers of a sheet's hidden rows. Only `.xlsx` and `.ods` tell them.
    pub fn hidden_rows(&self, sheet: &str) -> HashSet<u64> {
        let (mut hidden, mut link, mut target) = (HashSet::new(), None, None);
        self.scan("xl/workbook.xml", &["sheet"], |_, mut tag| {
            link = link
                .take()
                .or(tag.remove("id").filter(|_| tag.get("name").is_some_and(|name| name == sheet)));
        });
        self.scan("xl/_rels/workbook.xml.rels", &["Relationship"], |_, mut tag| {
            target =
                target.take().or(tag.remove("Target").filter(|_| tag.get("Id") == link.as_ref()));
        });
        let part = target.map_or("content.xml".into(), |to| {
            to.strip_prefix('/').map_or(format!("xl/{to}"), Into::into)
        });
        let (mut row, mut is_wanted) = (0, true);
        self.scan(&part, &["row", "table", "table-row"], |name, tag| {
            let get = |key: &str| tag.get(key).map(String::as_str);
            let number = |key| get(key).and_then(|number| number.parse::<u64>().ok());
            if name == "table" {
                (row, is_wanted) = (0, get("name") == Some(sheet));
                return;
            }
            row = number("r").unwrap_or(row + number("number-rows-repeated").unwrap_or(1));
            if is_wanted
                && matches!(
                    get("hidden").or(get("visibility")),
                    Some("1" | "true" | "collapse" | "filter")
                )
            {
                hidden.insert(row);
            }
        });
        hidden
    }

    /// Visits the attributes of each of `elements` in a part, as far as it can be read.
    fn scan(
        &self,
        part: &str,
        elements: &[&str],
        mut visit: impl FnMut(&str, HashMap<String, String>),
    ) {
        let Ok(mut archive) = ZipArchive::new(Cursor::new(&self.bytes[..])) else { return };
        let Ok(part) = archive.by_name(part) else { return };
        let (mut xml, mut buffer) =
            (quick_xml::Reader::from_reader(BufReader::new(part)), Vec::new());
        loop {
            buffer.clear();
            match xml.read_event_into(&mut buffer) {
                Ok(Event::Start(tag) | Event::Empty(tag))
                    if elements.contains(&tag.local_name().as_ref()) =>
                {
                    let attributes = tag.attributes().flatten().filter_map(|attribute| {
                        let value =
                            quick_xml::escape::unescape(&attribute.value).ok()?.into_owned();
                        Some((attribute.key.local_name().as_ref().to_owned(), value))
                    });
                    visit(tag.local_name().as_ref(), attributes.collect());
                }
                Ok(Event::Eof) | Err(_) => return,
                _ => {}
            }
        }
    }
}

/// The package with `General` for [`GENERAL`]; `None` if it has no such format.
fn with_general_format(archive: &mut ZipArchive<Cursor<&[u8]>>) -> ZipResult<Option<Vec<u8>>> {
    let Some(index) = archive.index_for_name(STYLES) else { return Ok(None) };
    let styles = io::read_to_string(archive.by_index(index)?).unwrap_or_default();
    // Some writers spell every kanji as a character reference.
    let spellings = [GENERAL, "G/&#27161;&#28310;"];
    let general =
        spellings.iter().fold(styles.clone(), |styles, from| styles.replace(from, "General"));
    if general == styles {
        return Ok(None);
    }
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for other in (0..archive.len()).filter(|&other| other != index) {
        copy.raw_copy_file(archive.by_index_raw(other)?)?;
    }
    copy.start_file(
        STYLES,
        SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
    )?;
    copy.write_all(general.as_bytes())?;
    Ok(Some(copy.finish()?.into_inner()))
}
