//! A desk's articles as rows.

use super::shelf::kept;
use super::watches::WatchNames;
use super::{Desk, Shelf};
use crate::collection::Collection;
use crate::result_fields::DESK;
use crate::stories::title_of;
use crate::{Article, Cell, Error, Input, Note, Provenance, Selection, Session, Sourced, Sources};
use serde::Serialize;
use shiwake_store::{Kept, Pick, Reason, Store};
use shiwake_stories::History;
use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// The result of [`Desk::list`].
#[derive(Debug)]
pub struct DeskList {
    session: Session,
    collection: Arc<Collection>,
    watches: WatchNames,
}

/// One article of a desk.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DeskRow<'a> {
    /// Its lasting number.
    pub article: u64,
    /// The id that its input gave it.
    pub id: &'a Cell,
    /// Its story's number.
    pub story: u64,
    /// That story's title.
    pub story_title: &'a str,
    /// The number of that story's articles.
    pub story_size: u32,
    /// Whether that story is an instalment of a series.
    pub routine: bool,
    /// The names of the watches that it is in.
    pub watches: &'a [String],
    /// The names of those that it may belong to.
    pub maybe: &'a [String],
    /// For each of both, by its name, the rule or the words that put it there.
    pub why: BTreeMap<&'a str, String>,
    /// `story` again, by which [`Desk::mark`] tells the rows that the user has changed.
    pub listed_story: u64,
    /// What it was read from.
    #[serde(flatten)]
    pub input: Provenance<'a>,
}

struct Heading {
    title: String,
    size: u32,
    is_routine: bool,
}

impl Desk {
    /// The selected articles, oldest first.
    ///
    /// # Errors
    /// If the desk cannot be read, or the selection names a story or a column that it has not.
    pub fn list(&self, selection: Selection) -> Result<DeskList, Error> {
        self.session.run(|| {
            let watches = self.read(|_, _, watching| Ok(watching.names()))?;
            self.session.begin("select", None)?;
            let collection = Input::paths([&self.folder]).select(selection).stream()?;
            let list =
                DeskList { session: self.session.clone(), collection: collection.into(), watches };
            // One pass up to the first match finds a wrong column before a row is written.
            if list.collection.batches().next().transpose()?.is_none() {
                self.session.note(if list.collection.selection.is_all() {
                    Note::EmptyDesk
                } else {
                    Note::NothingSelected
                });
            }
            Ok(list)
        })
    }
}

impl DeskList {
    fn shelf(&self) -> &Shelf {
        &self.collection.desks[0]
    }

    /// Shows `visit` each article's row.
    ///
    /// # Errors
    /// As `visit`, or if the desk cannot be read.
    pub fn for_each_row(
        &self,
        mut visit: impl FnMut(DeskRow) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.session.begin("write", None)?;
        for numbers in self.shelf().numbers() {
            let (articles, headings, picks) = self.shelf().read(|store| {
                let mut articles = kept(store, numbers)?;
                articles.retain(|kept| self.shelf().rest.admits(&kept.article));
                let (headings, picks) =
                    (headings(store, &articles)?, store.memberships_among(numbers)?);
                Ok((articles, headings, picks))
            })?;
            for Kept { number, story, mut article } in articles {
                drop_repeated_columns(&mut article);
                let Heading { title, size, is_routine } = &headings[&story];
                let own = &picks[picks.partition_point(|pick| pick.article < number)..];
                let own = &own[..own.partition_point(|pick| pick.article == number)];
                visit(DeskRow {
                    article: number,
                    id: &article.id,
                    story,
                    story_title: title,
                    story_size: *size,
                    routine: *is_routine,
                    watches: &self.watches.of(own, false),
                    maybe: &self.watches.of(own, true),
                    why: self.watches.each(own).map(|(name, pick)| (name, why(pick))).collect(),
                    listed_story: story,
                    input: Provenance { with_text: true, ..Provenance::of(&article, &DESK) },
                })?;
            }
            self.session.progress(crate::Progress::Advance(numbers.len()))?;
        }
        Ok(())
    }
}

/// As `always: 北浜製紙`.
fn why(pick: &Pick) -> String {
    let kind = if pick.reason == Reason::Maybe { Reason::Words } else { pick.reason }.name();
    if pick.words.is_empty() {
        kind.to_owned()
    } else {
        format!("{kind}: {}", pick.words.join(", "))
    }
}

fn headings(store: &Store, articles: &[Kept]) -> Result<HashMap<u64, Heading>, Error> {
    let mut headings = HashMap::new();
    for kept in articles {
        if let Entry::Vacant(unknown) = headings.entry(kept.story) {
            let (story, (size, is_routine)) =
                (store.story(kept.story)?, store.size_of(kept.story)?);
            unknown.insert(Heading {
                title: title_of(&story, Some(&kept.article)),
                size,
                is_routine,
            });
        }
    }
    Ok(headings)
}

/// A row's date, time, address and outlet are the desk's. The user's columns of those names are
/// left out where they say the same, and kept under another name where they do not.
fn drop_repeated_columns(article: &mut Article) {
    let own = crate::rows::found_fields(article);
    article.fields.0.retain_mut(|(name, cell)| {
        let Some((_, found)) = own.iter().find(|(key, _)| *key == &**name) else { return true };
        *name = format!("input_{name}").into();
        cell.text() != found.as_deref().unwrap_or_default()
    });
}

impl Sourced for DeskList {
    fn sources(&self) -> Sources {
        Sources::default().and_corpus(Some(self.collection.clone()))
    }
}
