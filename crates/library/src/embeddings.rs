//! The user's own sentence embeddings.

use crate::Error;
use crate::articles::Articles;
use ndarray::{Array2, Axis};
use ndarray_npy::{ReadNpyError, read_npy};
use shiwake_fitting::Given;
use std::fs::{File, Metadata};
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

/// One row of finite numbers per article, in input order.
#[derive(Clone, Debug)]
pub struct Embeddings {
    rows: Arc<Array2<f32>>,
    blend: bool,
    /// The file that they were read from.
    pub(crate) file: Option<std::path::PathBuf>,
}

impl Embeddings {
    /// Embeddings that are used alone.
    ///
    /// # Errors
    /// If they have no column, or a value is not finite.
    pub fn new(rows: Array2<f32>) -> Result<Self, Error> {
        // Larger values would overflow when they are squared.
        let is_sound = |row: ndarray::ArrayView1<f32>| row.iter().all(|value| value.abs() < 1e15);
        if rows.ncols() == 0 {
            return Err(Error::Embeddings("`embeddings` has no columns".to_owned()));
        }
        match rows.rows().into_iter().position(|row| !is_sound(row)) {
            Some(row) => Err(Error::Embeddings(format!(
                "`embeddings` has NaN or an infinite value in row {row}, counting from 0"
            ))),
            None => Ok(Self { rows: Arc::new(rows), blend: false, file: None }),
        }
    }

    /// Reads a `.npy` file of 32- or 64-bit floats.
    ///
    /// # Errors
    /// If it is something else, or as [`Self::new`].
    pub fn read(path: &Path) -> Result<Self, Error> {
        check_claim(path)?;
        let rows = read_npy(path).or_else(|error| match error {
            ReadNpyError::WrongDescriptor(_) => {
                read_npy(path).map(|rows: Array2<f64>| rows.mapv(|x| x as f32))
            }
            other => Err(other),
        });
        let unreadable = |cause| {
            Error::Embeddings(format!(
                "not a .npy file of floats with one row per article ({cause})"
            ))
        };
        rows.map_err(unreadable)
            .and_then(Self::new)
            .map(|read| Self { file: Some(path.to_owned()), ..read })
            .map_err(|cause| Error::Embeddings(format!("{}: {cause}", path.display())))
    }

    /// Sets them beside shiwake's own points, or not.
    pub fn blended(self, blend: bool) -> Self {
        Self { blend, ..self }
    }

    /// The rows.
    pub fn rows(&self) -> &Array2<f32> {
        &self.rows
    }

    /// The rows of the articles at `positions`. Under a selection there may be one for each article
    /// of the whole input.
    pub(crate) fn select(&self, articles: &Articles, positions: &[usize]) -> Result<Given, Error> {
        let (count, total) = (self.rows.nrows(), articles.total());
        let places: Vec<usize> = match articles.corpus.sifted.get() {
            _ if count == total => positions.to_vec(),
            Some(all) if count == all.seen && articles.corpus.desks.is_empty() => {
                positions.iter().map(|&position| all.positions[position]).collect()
            }
            _ => {
                let cause =
                    format!("`embeddings` has {count} rows, and there are {total} articles");
                return Err(Error::Embeddings(cause));
            }
        };
        Ok(Given { rows: self.rows.select(Axis(0), &places), blend: self.blend })
    }
}

/// ndarray-npy sets aside all the memory that a header claims, before it reads what is there.
fn check_claim(path: &Path) -> Result<(), Error> {
    /// Far more than the header of any array of numbers.
    const MAX_HEADER_BYTES: u64 = 1 << 16;
    let Some(size) = path.metadata().ok().filter(Metadata::is_file).map(|file| file.len()) else {
        return Ok(());
    };
    let mut opening = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_HEADER_BYTES).read_to_end(&mut opening))
        .map_err(shiwake_files::Error::at(path))?;
    // From version 2 on, the header's length has four bytes.
    let is_endless = matches!(opening[..], [0x93, _, _, _, _, _, 2..=255, _, _, _, high, higher, ..] if high | higher != 0);
    let header = String::from_utf8_lossy(&opening);
    let shape = header.split_once("shape").and_then(|(_, rest)| Some(rest.split_once(')')?.0));
    let sizes = shape
        .unwrap_or_default()
        .split(|c: char| !c.is_ascii_digit())
        .filter(|size| !size.is_empty());
    let values: f64 = sizes.filter_map(|size| size.parse::<f64>().ok()).product();
    if is_endless || shape.is_some() && values > size as f64 {
        return Err(Error::Embeddings(format!(
            "{}: its header claims more than the file holds; it may be cut short",
            path.display()
        )));
    }
    Ok(())
}
