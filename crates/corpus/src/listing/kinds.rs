//! Which of the files in a folder are its articles.

use crate::options::stem_and_extension;
use crate::{Format, ReadOptions, Skipped, earlier_output, input::Input};
use std::collections::HashSet;
use std::path::PathBuf;

/// Among more files of a kind than this, a few earlier results cannot tip the count.
const FEW: usize = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Files of one article each, or feeds, in this format.
    Files(Format),
    Table,
    /// `.xls` and `.ods`, which beside text files are an office's own papers.
    OldWorkbook,
}

fn kind(extension: &str) -> Option<Kind> {
    Some(match Format::from_extension(extension)? {
        Format::Workbook if !extension.starts_with("xlsx") && extension != "xlsm" => {
            Kind::OldWorkbook
        }
        Format::Csv | Format::Tsv | Format::Jsonl | Format::Workbook => Kind::Table,
        format => Kind::Files(format),
    })
}

/// The files of `found` to read. `wanted` is the extension that a pattern asked for.
pub(super) fn articles(
    found: Vec<(Input, PathBuf)>,
    wanted: Option<&str>,
    options: &ReadOptions,
    skipped: &mut Vec<Skipped>,
) -> Vec<(Input, PathBuf)> {
    let mut skip = |input: &Input, reason: &str| {
        skipped.push(Skipped {
            path: input.place.source.to_string(),
            reason: reason.into(),
            bad: false,
        });
    };
    let mut files = Vec::new();
    for (mut input, real) in found {
        let extension = stem_and_extension(input.path().unwrap_or(&real)).1;
        (input.named, input.format) =
            (false, options.format.or(Format::from_extension(&extension)));
        let is_asked_for =
            wanted == Some(&extension) || extension.is_empty() && options.format.is_some();
        match kind(&extension) {
            None if !is_asked_for => skip(&input, "not a type of file that holds articles"),
            kind => files.push((kind.filter(|_| !is_asked_for), (input, real))),
        }
    }
    // Small files are many, so they are checked as they are read instead of opened twice.
    let is_many = files.len() > FEW;
    let counts = Format::OF_FILES
        .map(|format| files.iter().filter(|(_, (input, _))| input.format == Some(format)).count());
    files.retain(|(_, (input, _))| {
        let count = Format::OF_FILES
            .iter()
            .position(|&format| input.format == Some(format))
            .map(|at| counts[at]);
        let is_result = !(is_many && count.is_some_and(|count| count > FEW))
            && earlier_output::is_result(input);
        if is_result {
            skip(input, earlier_output::REASON);
        }
        !is_result
    });

    if options.takes_every_kind {
        let texts = files.iter().filter(|(_, (input, _))| input.format == Some(Format::Text));
        let stems: HashSet<PathBuf> = texts.map(|(_, (_, real))| real.with_extension("")).collect();
        files.retain(|(kind, (input, real))| {
            let is_twin = *kind == Some(Kind::Files(Format::Html))
                && stems.contains(&real.with_extension(""));
            if is_twin {
                skip(input, "a page whose text is beside it");
            }
            !is_twin
        });
        return files.into_iter().map(|(_, found)| found).collect();
    }

    let of_kind = |wanted: Kind| {
        files.iter().filter(move |(kind, _)| *kind == Some(wanted)).map(|(_, (input, _))| input)
    };
    let tables = || of_kind(Kind::Table).chain(of_kind(Kind::OldWorkbook));
    // Scrapers save a page and its text, so text wins where it is nearly as common.
    let votes =
        |format| of_kind(Kind::Files(format)).count() * if format == Format::Text { 2 } else { 1 };
    let mut commonest = Format::OF_FILES
        .into_iter()
        .rev()
        .max_by_key(|&format| votes(format))
        .unwrap_or(Format::Text);
    // One table of articles outweighs the few notes beside it, and an index of pages does not.
    let bytes = |inputs: &mut dyn Iterator<Item = &Input>| inputs.map(Input::size).sum::<u64>();
    if commonest != Format::Text
        && tables().next().is_some()
        && (votes(commonest) <= tables().count()
            || 2 * bytes(&mut tables()) > bytes(&mut of_kind(Kind::Files(commonest))))
    {
        commonest = Format::Text;
    }
    let texts_lead = votes(Format::Text) > 2 * of_kind(Kind::OldWorkbook).count();
    let is_read = |kind: Kind| match kind {
        Kind::Files(format) => format == commonest,
        Kind::Table => commonest == Format::Text,
        Kind::OldWorkbook => commonest == Format::Text && !texts_lead,
    };
    let (read, others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|(kind, _)| kind.is_none_or(is_read));
    others
        .iter()
        .for_each(|(_, (input, _))| skip(input, "not the folder's commonest kind of file"));
    read.into_iter().map(|(_, found)| found).collect()
}
