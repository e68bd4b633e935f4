//! A report is passed on, so it names no folder above its input and no file that was not read.

use crate::ReportOptions;
use serde::Serialize;
use shiwake_library::{Choice, Run};
use std::collections::BTreeMap;

/// Whether a path says where on the machine it is.
fn is_rooted(path: &str) -> bool {
    path.starts_with(['/', '\\', '~'])
        || path.starts_with("..")
        || path.get(1..3).is_some_and(|drive| drive == ":/" || drive == ":\\")
}

/// The part of a rooted path before its last plain name, which is the input or the folder of a glob.
fn folders_above(path: &str) -> &str {
    let plain =
        path.find(['*', '?', '[']).map_or(path, |at| &path[..path[..at].rfind('/').unwrap_or(0)]);
    let end = plain.trim_end_matches(['/', '\\']).rfind(['/', '\\']).filter(|_| is_rooted(path));
    end.map_or("", |end| &path[..=end])
}

/// Takes the folders above the inputs off paths and ids.
#[derive(Debug)]
pub(super) struct Paths {
    prefixes: Vec<String>,
    /// A desk's ids are paths from any day's input, of which only the last name may be shown.
    reads_desk: bool,
}

impl Paths {
    pub fn new(run: &Run) -> Self {
        let mut above: Vec<&str> = run.inputs.iter().map(|input| folders_above(input)).collect();
        above.sort_unstable();
        above.dedup();
        // Inputs in several folders keep the last of those, which may be all that tells them apart.
        let mut prefixes: Vec<String> = above
            .iter()
            .map(|&folders| {
                if above.len() > 1 { folders_above(folders) } else { folders }.to_owned()
            })
            .collect();
        prefixes.sort_by_key(|prefix| std::cmp::Reverse(prefix.len()));
        Self { prefixes, reads_desk: run.reads_desk }
    }

    pub fn shorten<'p>(&self, path: &'p str) -> &'p str {
        let short = self
            .prefixes
            .iter()
            .find_map(|prefix| path.strip_prefix(prefix.as_str()))
            .unwrap_or(path);
        if self.reads_desk { &short[folders_above(short).len()..] } else { short }
    }
}

/// A [`Run`] as a report tells it.
#[derive(Debug, Serialize)]
pub(super) struct Account {
    version: &'static str,
    command: Option<String>,
    /// Why the command may not repeat the result: `folders`, `pipe` or `replaced`.
    caveats: Vec<&'static str>,
    inputs: Vec<String>,
    selection: Vec<(&'static str, String)>,
    seed: u32,
    /// The number of files or rows, by whether they were `unreadable` or `other`.
    skipped: BTreeMap<&'static str, usize>,
    settings: Option<String>,
    fitted: Option<usize>,
    k: Option<Choice>,
}

impl Account {
    pub fn new(run: &Run, options: &ReportOptions) -> Self {
        let (paths, mut skipped) = (Paths::new(run), BTreeMap::new());
        run.skipped.iter().for_each(|file| {
            *skipped.entry(if file.bad { "unreadable" } else { "other" }).or_default() += 1
        });
        let words = run.command.as_deref().and_then(shlex::split).unwrap_or_default();
        let short: Vec<String> = words
            .iter()
            .map(|word| {
                if run.inputs.contains(word) {
                    paths.shorten(word).to_owned()
                } else {
                    without_folders(word)
                }
            })
            .collect();
        let is_piped = run.inputs.iter().any(|input| input == "-" || input.starts_with("/dev/"));
        let caveats =
            [("folders", short != words), ("pipe", is_piped), ("replaced", options.replaced_input)];
        Self {
            version: run.version,
            command: shlex::try_join(short.iter().map(String::as_str))
                .ok()
                .filter(|command| !command.is_empty()),
            caveats: caveats
                .into_iter()
                .filter_map(|(name, applies)| applies.then_some(name))
                .collect(),
            inputs: run.inputs.iter().map(|input| paths.shorten(input).to_owned()).collect(),
            selection: run.selection.clone(),
            seed: run.seed,
            skipped,
            settings: run.settings.clone(),
            fitted: run.fitted,
            k: run.k.clone(),
        }
    }
}

/// Text in which each rooted path, alone or as a value, has only its last name.
pub(super) fn without_folders(text: &str) -> String {
    text.split_inclusive(['=', ',', '"']).map(|part| &part[folders_above(part).len()..]).collect()
}
