//! Checks, before any work, that a run's outputs replace nothing that it should not.

use crate::atomic::{destination, is_descriptor};
use crate::{Error, Stored};
use same_file::Handle;
use std::path::{Path, PathBuf};

/// Whether two paths name one file, which need not be there yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let real = |path: &Path| {
        let path = destination(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    one.is_file() && other.is_file() && are_one_file(one, other).unwrap_or(false)
        || real(one).is_some_and(|path| Some(path) == real(other))
}

/// Neither is opened, since closing a store here would drop the process's locks on it.
#[cfg(unix)]
fn are_one_file(one: &Path, other: &Path) -> std::io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let (one, other) = (one.metadata()?, other.metadata()?);
    Ok((one.dev(), one.ino()) == (other.dev(), other.ino()))
}

#[cfg(not(unix))]
fn are_one_file(one: &Path, other: &Path) -> std::io::Result<bool> {
    same_file::is_same_file(one, other)
}

/// Refuses an output that is written twice, is among the files in `read`, or would take the place
/// of a stored file of another kind. Each output comes with the kind that it stores, if any.
///
/// # Errors
/// Naming the first such output.
pub fn check_outputs(outputs: &[(&Path, Option<Stored>)], read: &[PathBuf]) -> Result<(), Error> {
    for (index, &(path, kind)) in outputs.iter().enumerate() {
        let is_file = path.is_file() && !destination(path).is_ok_and(|path| is_descriptor(&path));
        let is_input = || {
            Handle::stdin().ok().is_some_and(|stdin| Handle::from_path(path).ok() == Some(stdin))
        };
        let is_filled = is_file && path.metadata().is_ok_and(|metadata| metadata.len() > 0);
        let found = is_filled.then(|| Stored::of_file(path)).filter(|&found| found != kind);
        let cause = match (found, kind) {
            _ if path == Path::new("-") => {
                "only the result can go to standard output; give a file's name".into()
            }
            _ if outputs[..index].iter().any(|(other, _)| is_same_file(other, path)) => {
                "two outputs would be written to this one file".into()
            }
            _ if is_file && (read.iter().any(|other| is_same_file(other, path)) || is_input()) => {
                "this run reads this file, so it cannot also write it".into()
            }
            (Some(Some(found)), _) => {
                format!("a {found} is stored here, and would be overwritten; choose another name")
            }
            (Some(None), Some(kind)) => {
                format!(
                    "this is not a {kind}, and would be overwritten; choose another name, or remove it"
                )
            }
            _ => continue,
        };
        return Err(Error::new(path, cause));
    }
    Ok(())
}
