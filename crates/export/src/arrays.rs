//! Numbers for other programs.

use crate::output::extension;
use flate2::{Compression, write::GzEncoder};
use ndarray_npy::WriteNpyExt;
use shiwake_library::{AtomicFile, Error, Fit, Sourced, Vocabulary};
use std::io::{self, BufWriter};
use std::path::Path;

/// Writes each article's point as a row of a `.npy` file.
///
/// # Errors
/// If the fit did not keep its points, or writing fails.
pub fn write_points(fit: &Fit, path: &Path) -> Result<(), Error> {
    fit.sources().check_output(path)?;
    let mut file = AtomicFile::create(path)?;
    let points = fit
        .points()
        .ok_or_else(|| Error::Request("the fit was made without `points`".to_owned()))?;
    points.write_npy(BufWriter::new(&mut file)).map_err(io::Error::other)?;
    Ok(file.commit()?)
}

/// Writes the document-term matrix in Matrix Market format, gzipped if `path` ends in `.gz`.
///
/// # Errors
/// If the filters leave no term, or writing fails.
pub fn write_matrix(vocabulary: &Vocabulary, path: &Path) -> Result<(), Error> {
    vocabulary.sources().check_output(path)?;
    let mut file = AtomicFile::create(path)?;
    if extension(path) == "gz" {
        let mut out = BufWriter::new(GzEncoder::new(&mut file, Compression::fast()));
        vocabulary.write_matrix(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
    } else {
        let mut out = BufWriter::new(&mut file);
        vocabulary.write_matrix(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?;
    }
    Ok(file.commit()?)
}
