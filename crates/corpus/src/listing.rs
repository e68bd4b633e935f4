//! From the user's paths to the files to read: sorted, nested, and each once.

mod kinds;

use crate::options::stem_and_extension;
use crate::{Error, Format, Place, ReadOptions, Skipped, earlier_output, input::Input, path_text};
use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{fs, io};
use walkdir::WalkDir;

/// Stems of the files that describe a data set rather than belong to it.
const DOCUMENTATION: [&str; 8] =
    ["readme", "license", "licence", "changes", "changelog", "copying", "notice", "authors"];

/// More files than this are an article each, unless they plainly are not.
const MANY_FILES: usize = 10;

#[derive(Default)]
pub(crate) struct Listing {
    pub paths: Vec<PathBuf>,
    pub inputs: Vec<Input>,
    pub skipped: Vec<Skipped>,
    /// The index of each input, by its path free of links.
    by_real_path: HashMap<OsString, usize>,
}

impl Listing {
    pub fn of_one(input: Input) -> Self {
        Self { inputs: vec![input], ..Self::default() }
    }
}

/// An input, with its path free of links.
type Found = (Input, PathBuf);

impl Listing {
    pub fn new(paths: &[PathBuf], options: &ReadOptions) -> Result<Self, Error> {
        let mut listing = Self { paths: paths.to_vec(), ..Self::default() };
        let mut by_real_path = HashMap::new();
        for path in paths {
            for (input, real) in listing.argument(path, options)? {
                let at = *by_real_path.entry(real.into_os_string()).or_insert(listing.inputs.len());
                match listing.inputs.get_mut(at) {
                    Some(earlier) => earlier.named |= input.named,
                    None => listing.inputs.push(input),
                }
            }
        }
        let are_many = listing.inputs.len() > MANY_FILES;
        listing.inputs.iter_mut().for_each(|input| input.is_among_many = are_many);
        listing.by_real_path = by_real_path;
        options.outputs.iter().try_for_each(|output| listing.protect(output))?;
        let named = listing.inputs.iter().filter(|input| input.named);
        let mut listed: HashSet<String> =
            named.map(|input| input.place.source.to_string()).collect();
        listing.skipped.retain(|skipped| listed.insert(skipped.path.clone()));
        Ok(listing)
    }

    fn argument(&mut self, path: &Path, options: &ReadOptions) -> Result<Vec<Found>, Error> {
        let extension = stem_and_extension(path).1;
        let format = options.format.or(Format::from_extension(&extension));
        let alone = |input| Ok(vec![(input, real_path(path))]);
        let found = match fs::metadata(path) {
            _ if path == Path::new("-") => return alone(Input::pipe(path, format, options)),
            Ok(metadata) if metadata.is_file() => return alone(Input::file(path.into(), format)),
            Ok(metadata) if !metadata.is_dir() => return alone(Input::pipe(path, format, options)),
            Ok(_) => self.walk(path, usize::MAX, |_| true, options)?,
            // Windows calls a name with a wildcard invalid rather than missing.
            Err(cause)
                if matches!(
                    cause.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::InvalidFilename
                ) =>
            {
                self.matches(path, options)?
            }
            Err(cause) => return Err(Place::file(path_text(path)).io(cause)),
        };
        let wanted = Some(extension.as_str())
            .filter(|name| !path.is_dir() && !name.is_empty() && !name.contains('*'));
        let found = kinds::articles(found, wanted, options, &mut self.skipped);
        if found.iter().all(|(input, _)| earlier_output::is_result(input))
            && (!found.is_empty() || !options.may_be_empty)
        {
            return Err(Error::NoArticles { path: path_text(path) });
        }
        Ok(found)
    }

    /// The files that a pattern matches, or that lie in a folder that it matches.
    fn matches(&mut self, written: &Path, options: &ReadOptions) -> Result<Vec<Found>, Error> {
        let missing = || Error::Missing { path: path_text(written) };
        let is_plain =
            |part: &std::path::Component| !path_text(part.as_ref()).contains(['*', '?', '[']);
        let root: PathBuf = written.components().take_while(is_plain).collect();
        let rest = path_text(written.strip_prefix(&root).map_err(|_| missing())?);
        let pattern = glob::Pattern::new(rest.trim_end_matches('/')).map_err(|_| missing())?;
        let start = if root.as_os_str().is_empty() { Path::new(".") } else { &root };
        if rest.is_empty() || !start.is_dir() {
            return Err(missing());
        }
        let matching =
            glob::MatchOptions { require_literal_separator: true, ..glob::MatchOptions::new() };
        let is_match = |path: &Path| {
            let below = path.strip_prefix(start).unwrap_or(path);
            below.ancestors().any(|part| pattern.matches_with(&path_text(part), matching))
        };
        let depth = if rest.contains("**") { usize::MAX } else { Path::new(&rest).iter().count() };
        let mut found = self.walk(start, depth, is_match, options)?;
        for (input, real) in found.iter_mut().filter(|_| start != root) {
            let path = input.path().and_then(|path| path.strip_prefix(".").ok()).unwrap_or(real);
            *input = Input::file(path.into(), None);
        }
        if found.is_empty() { Err(missing()) } else { Ok(found) }
    }

    /// The files under `root` that are wanted. From `depth` on, only wanted folders are entered.
    fn walk(
        &mut self,
        root: &Path,
        depth: usize,
        is_wanted: impl Fn(&Path) -> bool,
        options: &ReadOptions,
    ) -> Result<Vec<Found>, Error> {
        let (mut found, mut entered) = (Vec::new(), HashSet::new());
        // A plain file's real path is its folder's plus its name, so only links cost a system call.
        let mut real_folders: Vec<PathBuf> = Vec::new();
        let by_path = |a: &walkdir::DirEntry, b: &walkdir::DirEntry| {
            a.path().as_os_str().cmp(b.path().as_os_str())
        };
        let mut entries = WalkDir::new(root).follow_links(true).sort_by(by_path).into_iter();
        while let Some(entry) = entries.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    if error.path().is_none_or(&is_wanted) {
                        self.unreadable(error, options)?;
                    }
                    continue;
                }
            };
            real_folders.truncate(entry.depth());
            let real = match real_folders.last() {
                Some(folder) if !entry.path_is_symlink() => folder.join(entry.file_name()),
                _ => real_path(entry.path()),
            };
            let name = entry.file_name().as_encoded_bytes();
            let is_hidden = entry.depth() > 0
                && (name.starts_with(b".") || name.starts_with(b"~$") || name == b"__MACOSX");
            let (kind, is_wanted) = (entry.file_type(), is_wanted(entry.path()));
            if kind.is_dir() {
                if is_hidden
                    || (entry.depth() >= depth && !is_wanted)
                    || !entered.insert(real.clone())
                {
                    entries.skip_current_dir();
                }
                real_folders.push(real.clone());
            }
            match () {
                () if !is_wanted => {}
                () if is_hidden => self.skip(entry.path(), "hidden or system file"),
                () if kind.is_dir() => {}
                () if !kind.is_file() => self.skip(entry.path(), "not a regular file"),
                () if DOCUMENTATION.contains(&stem_and_extension(entry.path()).0.as_str()) => {
                    self.skip(entry.path(), "documentation");
                }
                () => found.push((Input::file(entry.into_path(), None), real)),
            }
        }
        Ok(found)
    }

    fn skip(&mut self, path: &Path, reason: &str) {
        self.skipped.push(Skipped { path: path_text(path), reason: reason.into(), bad: false });
    }

    fn unreadable(&mut self, error: walkdir::Error, options: &ReadOptions) -> Result<(), Error> {
        let path = error.path().unwrap_or(Path::new("")).to_owned();
        match error.into_io_error() {
            // A link that loops leads to files that are found anyway.
            None => {}
            Some(_) if path.is_symlink() && !path.exists() => {
                self.skip(&path, "link that leads nowhere")
            }
            Some(cause) => {
                let error = Place::file(path_text(&path)).io(cause);
                if !options.skip_bad {
                    return Err(Error::Skippable(Box::new(error)));
                }
                self.skipped.push(Skipped {
                    path: path_text(&path),
                    reason: error.to_string(),
                    bad: true,
                });
            }
        }
        Ok(())
    }

    /// Refuses an output that is an input, or that a shell's `*` made of what was meant as one.
    pub fn protect(&self, output: &Path) -> Result<(), Error> {
        if !fs::metadata(output).is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0) {
            return Ok(());
        }
        let read = self.by_real_path.get(real_path(output).as_os_str()).map(|&at| &self.inputs[at]);
        let extension = stem_and_extension(output).1;
        let is_alike = |path: &PathBuf| path.is_file() && stem_and_extension(path).1 == extension;
        // A shell sorts what it expands, and the first of it becomes the output.
        let is_first_match = self.paths.iter().any(|path| {
            let (same_folder, several) = (path.parent() == output.parent(), self.paths.len() > 1);
            is_alike(path) && output < path.as_path() && (same_folder || several)
        });
        let is_result = || {
            earlier_output::is_result(&Input::file(
                output.into(),
                Format::from_extension(&extension),
            ))
        };
        if read.is_some_and(|input| input.named)
            || (read.is_some() || is_first_match) && !is_result()
        {
            return Err(Error::WouldOverwrite { path: path_text(output) });
        }
        Ok(())
    }
}

/// The path without links, where it has one; a pipe may not.
fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}
