//! What a call tells its user along the way.

use crate::{Choice, Skipped};
use std::collections::BTreeMap;
use std::fmt;

/// A remark. Like an [`Error`](crate::Error), it names a setting between backticks.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum Note {
    /// How the input was read.
    Reading(shiwake_corpus::Note),
    /// Bad input that was left out, as the user allowed.
    LeftOut(String),
    /// Files that are no articles.
    Skipped(Vec<Skipped>),
    Sampled {
        fitted: usize,
        total: usize,
    },
    OneArticle,
    Unmatched {
        key: &'static str,
        words: Vec<String>,
    },
    Duplicates(usize),
    Footers(usize),
    ChoseK(Choice),
    AbsentTopics(Vec<String>),
    /// The model's own word vectors stand in for a file that is not here.
    LacksVectors(String),
    Taught {
        examples: usize,
        categories: usize,
    },
    /// Articles with one text and different labels.
    Conflicts(Vec<String>),
    /// Labels that a cluster used to have, each with its name now.
    FormerNames(Vec<(String, String)>),
    TaughtBefore(usize),
    TookCorrections,
    UnusedCorrections,
    ModelKept,
    QuietTopics(Vec<String>),
    TopicChanges {
        kept: usize,
        new: usize,
        gone: usize,
    },
    TopicChange {
        change: &'static str,
        id: usize,
        name: String,
    },
    Unlabelled(usize),
    Undated(usize),
    StartedStories(String),
    FedBefore(usize),
    /// Each story with the older one that it proved to be part of.
    StoriesMerged(Vec<(u64, u64)>),
    /// Numbers that the user gave, each with the story that it has joined.
    FormerStories(Vec<(u64, u64)>),
    TakenAsText(String),
    TableColumns {
        id: Option<String>,
        used: Vec<String>,
        unused: Vec<String>,
    },
    TotalsLeftOut(Vec<String>),
    ListedSample(usize),
    ListedStories(usize),
    NothingSelected,
    EmptyDesk,
    /// Where a table with marks was copied to, before it was written over.
    UnreadMarks(String),
    /// The articles of a table that are no longer in the desk.
    RemovedSince(Vec<u64>),
    /// Labels that name no watch.
    UnknownWatches(Vec<String>),
    /// A watch that has marks is no longer in `desk.toml`.
    WatchGone {
        watch: String,
        marks: usize,
    },
    NoStoryToFollow {
        watch: String,
        story: u64,
    },
    CutTexts(usize),
    RunFailed {
        name: String,
        error: String,
    },
    /// With one seed, a comparison cannot tell a lead from noise.
    OneSeed,
}

impl Note {
    /// Whether it tells of something lost, which a user should see even when asking for quiet.
    pub fn is_warning(&self) -> bool {
        matches!(
            self,
            Self::LeftOut(_)
                | Self::RunFailed { .. }
                | Self::Conflicts(_)
                | Self::UnreadMarks(_)
                | Self::CutTexts(_)
                | Self::NothingSelected
                | Self::UnusedCorrections
        )
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let plural = |count: &usize| if *count == 1 { "" } else { "s" };
        match self {
            Self::Reading(note) => note.fmt(f),
            Self::LeftOut(reason) => write!(f, "left out {reason}"),
            Self::Skipped(skipped) => {
                let mut by_reason = BTreeMap::<&str, Vec<&str>>::new();
                skipped
                    .iter()
                    .for_each(|file| by_reason.entry(&file.reason).or_default().push(&file.path));
                let groups: Vec<_> = by_reason
                    .iter()
                    .map(|(why, paths)| format!("{} ({why})", first_few(paths)))
                    .collect();
                write!(f, "skipped {}", first_few(&groups))
            }
            Self::Sampled { fitted, total } => write!(
                f,
                "fitting on a sample of {fitted} articles out of {total}, and streaming the rest"
            ),
            Self::OneArticle => f.write_str(
                "the input is one article; if each line is one, add `input_format=lines`",
            ),
            Self::Unmatched { key, words } => {
                write!(f, "tokenizer.{key}: never matched: {}", first_few(words))
            }
            Self::Duplicates(n) => write!(
                f,
                "found {n} near-duplicate{}, each counted once with its original",
                plural(n)
            ),
            Self::Footers(n) => {
                write!(f, "ignored {n} footer line{} that many articles share", plural(n))
            }
            Self::ChoseK(Choice { chosen, close, candidates, .. }) => {
                let rivals = match (candidates.is_empty(), close.is_empty()) {
                    (true, _) => String::new(),
                    (_, true) => " (no other came close)".to_owned(),
                    (_, false) => format!(" ({} came close)", first_few(close)),
                };
                write!(f, "chose k = {chosen}{rivals}; `k` sets it")
            }
            Self::AbsentTopics(topics) => {
                write!(f, "[topics]: no article is about {}", topics.join(", "))
            }
            Self::LacksVectors(name) => write!(
                f,
                "{name} is not here, so only words that the model knows have vectors; give the file with `vectors`"
            ),
            Self::Taught { examples, categories } => write!(
                f,
                "taught by {examples} example{} of {categories} categor{}",
                plural(examples),
                if *categories == 1 { "y" } else { "ies" }
            ),
            Self::Conflicts(pairs) => {
                write!(f, "the same text has two labels: {}", first_few(pairs))
            }
            Self::FormerNames(names) => {
    let names: Vec<_> = names.iter().map(|(former, now)| format!("{former} is now {now}")).collect();
    write!(f, "took labels for the clusters that had those names: {}", first_few(&names))
}
Self::TaughtBefore(n) => write!(f, "{n} example{} had been taught before; your later changes to them hold", plural(n)),
Self::TookCorrections => f.write_str("learning the column correction, which is filled in"),
Self::UnusedCorrections => f.write_str("the column correction is filled in, but is not used; to learn it, give `teach=correction`, and the model with `previous`"),
Self::QuietTopics(names) => write!(f, "the model is not fitted again, since these articles have too little on {}; add some that do, or drop what you no longer need", first_few(names)),
Self::ModelKept => f.write_str("the model stays as it is: these articles are too few to fit it again, or bring nothing new"),
Self::TopicChanges { kept, new, gone } => {
                write!(f, "topics: {kept} kept, {new} new, {gone} gone")
            }
            Self::TopicChange { change, id, name } => write!(f, "{change} topic {id}: {name}"),
            Self::Unlabelled(n) => write!(f, "not scored: {n} article{} with no label", plural(n)),
            Self::Undated(n) => write!(f, "grouped {n} undated article{} by text alone", plural(n)),
            Self::StartedStories(path) => {
                write!(f, "{path} is not there yet, so this run starts a new stories file")
            }
            Self::FedBefore(n) => {
                write!(f, "{n} article{} had been fed before, and count once", plural(n))
            }
            Self::StoriesMerged(merges) => {
                let merges: Vec<_> =
                    merges.iter().map(|(from, into)| format!("{from} → {into}")).collect();
                write!(
                    f,
                    "stories that proved to be one go on under one number: {}",
                    first_few(&merges)
                )
            }
            Self::FormerStories(heirs) => {
                let told = |(former, now): &(u64, u64)| format!("story {former} is now part of {now}");
                f.write_str(&first_few(&heirs.iter().map(told).collect::<Vec<_>>()))
            }
            Self::TakenAsText(query) => {
                write!(f, "no article has the id {query}, so it is taken as a text")
            }
            Self::TableColumns { id, used, unused } => {
                id.iter().try_for_each(|id| write!(f, "rows are named by {id}; "))?;
                write!(f, "clustering by {}", first_few(used))?;
                if unused.is_empty() {
                    Ok(())
                } else {
                    write!(
                        f,
                        "; left out the columns {}, which `columns` can name",
                        unused.join(", ")
                    )
                }
            }
            Self::TotalsLeftOut(rows) => {
                write!(f, "left out the total rows {}; `keep_totals` keeps them", first_few(rows))
            }
            Self::ListedSample(n) => {
                write!(f, "the report counts every article, and lists a sample of {n}")
            }
            Self::ListedStories(n) => write!(f, "the report counts every article, and lists the {n} of the stories that rank first"),
Self::NothingSelected => f.write_str("no article matches the selection"),
Self::EmptyDesk => f.write_str("the desk holds no article's text yet; `desk update` adds some"),
            Self::WatchGone { watch, marks } => write!(
                f,
                "the watch {watch} is no longer in desk.toml; its {marks} mark{} will be there if a watch gets that name again",
                plural(marks)
            ),
            Self::NoStoryToFollow { watch, story } => write!(f, "the watch {watch} follows story {story}, which the desk does not have"),
            Self::UnreadMarks(copy) => write!(f, "the earlier brief has marks that the desk has not read; it is kept as {copy}, for `desk mark`"),
            Self::RemovedSince(articles) => write!(f, "passed over the rows of articles that have been removed: {}", first_few(articles)),
            Self::UnknownWatches(labels) => write!(f, "these labels name no watch, and count as none: {}", first_few(labels)),
            Self::CutTexts(n) => write!(
                f,
                "cut {n} text{} to fit Excel's cells, and marked the cut; CSV and JSONL hold them whole",
                plural(n)
            ),
            Self::RunFailed { name, error } => write!(f, "{name} failed: {error}"),
            Self::OneSeed => f.write_str("one seed cannot tell a lead from noise; raise `seeds`"),
        }
    }
}

/// The first items, and how many more there are.
pub fn first_few(items: &[impl ToString]) -> String {
    const SHOWN: usize = 12;
    let shown = items.iter().take(SHOWN).map(ToString::to_string).collect::<Vec<_>>().join(", ");
    if items.len() <= SHOWN { shown } else { format!("{shown} and {} more", items.len() - SHOWN) }
}

/// The message of an error or a note, with each setting in a front end's words. `word` gets the
/// setting's name and any value, and gives `None` for what is no setting.
pub fn reword(message: &str, word: impl Fn(&str, Option<&str>) -> Option<String>) -> String {
    let part = |(at, part): (usize, &str)| {
        let (name, value) =
            part.split_once('=').map_or((part, None), |(name, value)| (name, Some(value)));
        if at % 2 == 0 {
            part.to_owned()
        } else {
            word(name, value).unwrap_or_else(|| format!("`{part}`"))
        }
    };
    if message.matches('`').count().is_multiple_of(2) {
        message.split('`').enumerate().map(part).collect()
    } else {
        message.to_owned()
    }
}
