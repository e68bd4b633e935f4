//! From the user's paths to the files to read: sorted, nested, and each once.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Serialize;

use crate::options::stem_and_extension;
use crate::{Error, Format, Place, ReadOptions, earlier_output, input::Input};

/// Stems of the files that describe a data set rather than belong to it.
const DOCUMENTATION: [&str; 8] =
    ["readme", "license", "licence", "changes", "changelog", "copying", "notice", "authors"];

/// Something that was not read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Skipped {
    /// The file or folder.
    pub path: String,
    /// Why. For bad input it is the whole error message, with the file and line.
    pub reason: String,
    /// Whether it is bad input that `skip_bad` left out, rather than no article at all.
    pub bad: bool,
}

impl Skipped {
    pub(crate) fn not_an_article(path: &str, reason: impl Into<String>) -> Self {
        Self { path: path.into(), reason: reason.into(), bad: false }
    }
}

pub(crate) struct Listing {
    pub inputs: Vec<Input>,
    pub skipped: Vec<Skipped>,
}

impl Listing {
    pub fn new(paths: &[PathBuf], options: &ReadOptions) -> Result<Self, Error> {
        let mut walk = Walk {
            options,
            listing: Self { inputs: Vec::new(), skipped: Vec::new() },
            files: HashMap::new(),
            folders: HashMap::new(),
            reached: Vec::new(),
        };
        for path in paths {
            walk.argument(path)?;
        }
        walk.protect_inputs()?;
        let Walk { mut listing, .. } = walk;
        let named = listing.inputs.iter().filter(|input| input.named);
        let named: HashSet<_> = named.map(|input| &*input.place.source).collect();
        listing.skipped.retain(|skipped| !named.contains(skipped.path.as_str()));
        Ok(listing)
    }
}

struct Walk<'a> {
    options: &'a ReadOptions,
    listing: Listing,
    /// The index of each input by its real path. A plain file's real path is its folder's plus
    /// its name, so only arguments and links cost a system call.
    files: HashMap<OsString, usize>,
    /// The part of `reached` that each folder gave, by its real path.
    folders: HashMap<PathBuf, std::ops::Range<usize>>,
    /// The index of an input for each time that one was reached.
    reached: Vec<usize>,
}

impl Walk<'_> {
    fn argument(&mut self, path: &Path) -> Result<(), Error> {
        let place = Place::file(path.to_string_lossy());
        let format = self.options.format.or(Format::from_extension(&stem_and_extension(path).1));
        if path == Path::new("-") {
            self.add(Input::pipe(path, format), path.into());
            return Ok(());
        }
        let start = self.reached.len();
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => self.folder(path, real_path(path))?,
            Ok(metadata) if metadata.is_file() => {
                self.add(Input::file(path.into(), format), real_path(path))
            }
            Ok(_) => self.add(Input::pipe(path, format), real_path(path)),
            // Windows calls a name with a wildcard invalid rather than missing.
            Err(cause)
                if matches!(
                    cause.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename
                ) =>
            {
                self.pattern(&place.source)?;
            }
            Err(cause) => return Err(place.io(cause)),
        }
        let mut reached = self.reached[start..].iter().map(|&at| &self.listing.inputs[at]);
        if !reached.any(|input| {
            input.named || input.format != Some(Format::Text) || !earlier_output::is_result(input)
        }) {
            return Err(Error::NoArticles { path: place.source.to_string() });
        }
        Ok(())
    }

    fn pattern(&mut self, pattern: &str) -> Result<(), Error> {
        let missing = || Error::Missing { path: pattern.into() };
        let matching =
            glob::MatchOptions { require_literal_leading_dot: true, ..glob::MatchOptions::new() };
        let mut matches = glob::glob_with(pattern, matching).map_err(|_| missing())?.peekable();
        matches.peek().ok_or_else(missing)?;
        let (_, wanted_extension) = stem_and_extension(Path::new(pattern));
        for path in matches {
            match path {
                Ok(path) => self.resolve(path, Some(&wanted_extension))?,
                Err(error) => {
                    let path = error.path().to_owned();
                    self.unreadable(&path, error.into())?;
                }
            }
        }
        Ok(())
    }

    fn folder(&mut self, path: &Path, real: PathBuf) -> Result<(), Error> {
        if let Some(earlier) = self.folders.get(&real) {
            // One file that is not a result is all that `argument` looks for; a few will do.
            self.reached.extend_from_within(earlier.start..earlier.end.min(earlier.start + 16));
            return Ok(());
        }
        let start = self.reached.len();
        self.folders.insert(real.clone(), start..start);
        let entries = fs::read_dir(path).and_then(|entries| {
            let entries = entries
                .map(|entry| entry.and_then(|entry| Ok((entry.file_name(), entry.file_type()?))));
            entries.collect::<io::Result<Vec<_>>>()
        });
        let mut entries = match entries {
            Ok(entries) => entries,
            Err(cause) => return self.unreadable(path, cause),
        };
        entries.sort_unstable_by(|one, other| one.0.cmp(&other.0));
        for (name, kind) in entries {
            let path = path.join(&name);
            let bytes = name.as_encoded_bytes();
            if bytes.starts_with(b".") || bytes.starts_with(b"~$") || bytes == b"__MACOSX" {
                self.skip(&path, "hidden or system file");
            } else if kind.is_dir() {
                self.folder(&path, real.join(&name))?;
            } else if kind.is_file() {
                self.found(path, real.join(&name), None);
            } else {
                self.resolve(path, None)?;
            }
        }
        self.folders.insert(real, start..self.reached.len());
        Ok(())
    }

    /// Takes a path of unknown kind: a link, or the match of a pattern.
    fn resolve(&mut self, path: PathBuf, wanted_extension: Option<&str>) -> Result<(), Error> {
        let real = real_path(&path);
        match fs::metadata(&path) {
            Ok(metadata) if metadata.is_dir() => self.folder(&path, real)?,
            Ok(metadata) if metadata.is_file() => self.found(path, real, wanted_extension),
            Ok(_) => self.skip(&path, "not a regular file"),
            Err(_) => self.skip(&path, "link that leads nowhere"),
        }
        Ok(())
    }

    fn found(&mut self, path: PathBuf, real: PathBuf, wanted_extension: Option<&str>) {
        let (stem, extension) = stem_and_extension(&path);
        let usual = Format::from_extension(&extension);
        let is_wanted = usual.is_some() && extension != "json"
            || !extension.is_empty() && wanted_extension == Some(&extension)
            || extension.is_empty() && self.options.format.is_some();
        if DOCUMENTATION.contains(&stem.as_str()) {
            return self.skip(&path, "documentation");
        }
        if !is_wanted {
            return self.skip(&path, "not a type of file that holds articles");
        }
        let mut input = Input::file(path, self.options.format.or(usual));
        input.named = false;
        // Text files are many, so they are checked as they are read instead of opened twice.
        if input.format != Some(Format::Text) && earlier_output::is_result(&input) {
            let skipped = Skipped::not_an_article(&input.place.source, earlier_output::REASON);
            return self.listing.skipped.push(skipped);
        }
        self.add(input, real);
    }

    fn add(&mut self, input: Input, real: PathBuf) {
        let inputs = &mut self.listing.inputs;
        let at = *self.files.entry(real.into()).or_insert(inputs.len());
        match inputs.get_mut(at) {
            Some(earlier) => earlier.named |= input.named,
            None => inputs.push(input),
        }
        self.reached.push(at);
    }

    fn skip(&mut self, path: &Path, reason: &str) {
        self.listing.skipped.push(Skipped::not_an_article(&path.to_string_lossy(), reason));
    }

    fn unreadable(&mut self, path: &Path, cause: io::Error) -> Result<(), Error> {
        let path = path.to_string_lossy();
        let error = Place::file(&*path).io(cause);
        if !self.options.skip_bad {
            return Err(Error::Skippable(Box::new(error)));
        }
        self.listing.skipped.push(Skipped {
            path: path.into(),
            reason: error.to_string(),
            bad: true,
        });
        Ok(())
    }

    fn protect_inputs(&self) -> Result<(), Error> {
        let has_content =
            |path: &&PathBuf| fs::metadata(path).is_ok_and(|m| m.is_file() && m.len() > 0);
        for output in self.options.outputs.iter().filter(has_content) {
            if let Some(&at) = self.files.get(real_path(output).as_os_str())
                && let input = &self.listing.inputs[at]
                && (input.named || !earlier_output::is_result(input))
            {
                return Err(Error::WouldOverwrite { path: output.to_string_lossy().into() });
            }
        }
        Ok(())
    }
}

/// The path without links, where it has one; a pipe may not.
fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}
