//! Reads a user's word vectors, in word2vec's text or binary format.

use crate::TermVectors;
use flate2::read::MultiGzDecoder;
use ndarray::{Array2, Axis};
use shiwake_tokenizer::Lexicon;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

const MAX_DIMENSIONS: usize = 4096;
/// No word or text row is this long; a file that has one is something else.
const MAX_RECORD_BYTES: u64 = 1 << 20;

/// Why a word2vec file cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: cannot use these word vectors: {cause}", path.display())]
pub struct VectorsError {
    path: PathBuf,
    cause: io::Error,
}

/// The vector of each term that the file has, less their mean. `spell` brings the file's words
/// to the spelling of the terms, and the first of several with one spelling wins.
///
/// # Errors
/// If the file is unreadable, is in another format, or has none of the terms.
pub fn read_vectors(
    path: &Path,
    lexicon: &Lexicon,
    spell: impl Fn(&str) -> String,
) -> Result<TermVectors, VectorsError> {
    let read = || {
        let (file, is_gzipped) =
            (File::open(path)?, path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz")));
        let mut bytes: Box<dyn Read> =
            if is_gzipped { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
        let mut opening = Vec::new();
        bytes.by_ref().take(MAX_RECORD_BYTES).read_to_end(&mut opening)?;
        let mut reader = opening.as_slice().chain(BufReader::new(bytes));
        let (words, dimensions) = read_header(&mut reader)?;
        let is_text = starts_with_text_row(reader.fill_buf()?, dimensions);
        let mut found = BTreeMap::new();
        for number in 1..=words {
            let broken =
                || invalid(format!("word {number} of {words} does not have {dimensions} numbers"));
            let (word, values) = if is_text {
                split_text_row(read_until(&mut reader, b"\n")?, dimensions)
            } else {
                let (word, mut values) = (read_until(&mut reader, b" ")?, vec![0; 4 * dimensions]);
                reader.read_exact(&mut values).map_err(|_| broken())?;
                (word, values)
            };
            if values.is_empty() {
                return Err(broken());
            }
            // The word2vec tool cuts long words inside a character; those match no term.
            let term =
                str::from_utf8(&word).ok().and_then(|word| lexicon.find(&spell(word.trim())));
            if let Some(term) = term {
                let vector =
                    if is_text { parse_text(&values) } else { Some(parse_binary(&values)) };
                let whole =
                    |v: &Vec<f32>| v.len() == dimensions && v.iter().all(|x| x.abs() < 1e12);
                found.entry(term.0).or_insert(vector.filter(whole).ok_or_else(broken)?);
            }
        }
        let holders: Vec<u32> = found.keys().copied().collect();
        let values = found.into_values().flatten().collect();
        let mut vectors = Array2::from_shape_vec((holders.len(), dimensions), values)
            .map_err(io::Error::other)?;
        let none =
            || invalid("none of its words is in the articles; it must be Japanese, in UTF-8");
        vectors -= &vectors.mean_axis(Axis(0)).ok_or_else(none)?;
        Ok(TermVectors::quantize(lexicon.len(), &holders, &vectors))
    };
    read().map_err(|cause| VectorsError { path: path.to_owned(), cause })
}

fn invalid(message: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, message.into())
}

fn read_until(reader: &mut impl BufRead, ends: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut limited = reader.take(MAX_RECORD_BYTES);
    loop {
        let buffer = limited.fill_buf()?;
        let end = buffer.iter().position(|byte| ends.contains(byte));
        let taken = end.map_or(buffer.len(), |end| end + 1);
        bytes.extend_from_slice(&buffer[..taken]);
        limited.consume(taken);
        if end.is_some() || taken == 0 {
            return Ok(bytes);
        }
    }
}

fn read_header(reader: &mut impl BufRead) -> io::Result<(u64, usize)> {
    let line = read_until(reader, b"\n")?;
    let line = String::from_utf8_lossy(&line);
    let parsed = match line.trim_start_matches('\u{FEFF}').split_whitespace().collect::<Vec<_>>()[..]
    {
        [words, dimensions] => words.parse().ok().zip(dimensions.parse().ok()),
        _ => None,
    };
    parsed.filter(|(_, dimensions)| (1..=MAX_DIMENSIONS).contains(dimensions)).ok_or_else(|| {
        invalid(format!(
            "a word2vec file starts with its number of words and of dimensions (at most {MAX_DIMENSIONS})"
        ))
    })
}

/// The word and its numbers, counted from the end, since a word may have a space in it.
fn split_text_row(mut row: Vec<u8>, dimensions: usize) -> (Vec<u8>, Vec<u8>) {
    let starts = (1..row.len())
        .rev()
        .filter(|&at| row[at - 1].is_ascii_whitespace() && !row[at].is_ascii_whitespace());
    let values = row.split_off(starts.take(dimensions).last().unwrap_or(row.len()));
    (row, values)
}

fn starts_with_text_row(bytes: &[u8], dimensions: usize) -> bool {
    let line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
    parse_text(&split_text_row(line.to_vec(), dimensions).1)
        .is_some_and(|values| values.len() >= dimensions.min(2))
}

fn parse_text(values: &[u8]) -> Option<Vec<f32>> {
    str::from_utf8(values).ok()?.split_whitespace().map(|value| value.parse().ok()).collect()
}

fn parse_binary(values: &[u8]) -> Vec<f32> {
    values.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
}
