//! A zip file with some of its parts rewritten, for what a workbook library gets wrong.

use std::io::{self, Cursor, Write};
use zip::{CompressionMethod, ZipArchive, ZipWriter, result::ZipResult, write::SimpleFileOptions};

/// The zip file with `change` made to the text of each part that `is_wanted`; `None` if that
/// changes nothing.
///
/// # Errors
/// If it is no sound zip file.
pub fn rewrite_parts(
    bytes: &[u8],
    is_wanted: impl Fn(&str) -> bool,
    change: impl Fn(&str) -> String,
) -> ZipResult<Option<Vec<u8>>> {
    let (mut archive, mut changed) = (ZipArchive::new(Cursor::new(bytes))?, Vec::new());
    for index in 0..archive.len() {
        let name = archive.by_index_raw(index)?.name()?.to_string();
        if is_wanted(&name) {
            let before = io::read_to_string(archive.by_index(index)?).unwrap_or_default();
            changed.extend(
                Some(change(&before))
                    .filter(|after| *after != before)
                    .map(|after| (index, name, after)),
            );
        }
    }
    if changed.is_empty() {
        return Ok(None);
    }
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..archive.len() {
        match changed.iter().find(|(changed, ..)| *changed == index) {
            Some((_, name, text)) => {
                copy.start_file(
                    name,
                    SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
                )?;
                copy.write_all(text.as_bytes())?;
            }
            None => copy.raw_copy_file(archive.by_index_raw(index)?)?,
        }
    }
    Ok(Some(copy.finish()?.into_inner()))
}
