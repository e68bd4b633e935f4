//! A desk as an input.

use super::watches::Watching;
use super::{open_store, settings::DeskSettings};
use crate::{Article, Cell, Config, Error, Selection, Session, fold, outlet_key, path_text};
use shiwake_store::{Access, Found, Kept, Scope, Store};
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

/// The column that has an article's lasting number.
pub(crate) const ARTICLE: &str = "article";
/// The columns that select by watch: the articles that are in it, and those that it asks about.
pub(super) const WATCH_COLUMNS: [&str; 2] = ["watch", "maybe"];
/// The desk is free for writers between batches, however slowly the result is read.
const BATCH: usize = 2048;

/// The articles of a desk that a selection leaves, oldest first.
#[derive(Debug)]
pub(crate) struct Shelf {
    folder: PathBuf,
    store: Mutex<Store>,
    numbers: Vec<u64>,
    /// The part of the selection that the store cannot apply.
    pub rest: Selection,
}

impl Shelf {
    pub fn open(folder: &Path, selection: &Selection) -> Result<Self, Error> {
        let store = open_store(folder)?;
        let names_watch =
            selection.columns.iter().any(|wanted| WATCH_COLUMNS.contains(&&*fold(&wanted.column)));
        let (found, rest) = if names_watch {
            let desk = Session::default().desk(folder)?;
            desk.read(|store, _, watching| select(store, selection, false, Some(watching)))?
        } else {
            store.transaction(Access::Read, || select(&store, selection, false, None))?
        };
        let numbers = found.iter().map(|found| found.number).collect();
        Ok(Self { folder: folder.to_owned(), store: store.into(), numbers, rest })
    }

    pub fn config(folder: &Path) -> Result<Config, Error> {
        Ok(DeskSettings::read(folder)?.config)
    }

    /// Runs `work` on one state of the desk.
    pub fn read<T>(&self, work: impl FnOnce(&Store) -> Result<T, Error>) -> Result<T, Error> {
        let store = self.store.lock().unwrap_or_else(PoisonError::into_inner);
        store.transaction(Access::Read, || work(&store))
    }

    /// Its numbers, a batch at a time.
    pub fn numbers(&self) -> std::slice::Chunks<'_, u64> {
        self.numbers.chunks(BATCH)
    }

    pub fn batches(&self) -> impl Iterator<Item = Result<Vec<Article>, Error>> + Send + '_ {
        self.numbers().map(|numbers| self.articles(numbers))
    }

    /// These articles as an input has them. The desk is their file, and their number their row.
    pub fn articles(&self, numbers: &[u64]) -> Result<Vec<Article>, Error> {
        let (source, column): (Arc<str>, Arc<str>) =
            (path_text(&self.folder).into(), ARTICLE.into());
        let as_input = |Kept { number, mut article, .. }| {
            article.fields.0.retain(|(name, _)| *name != column);
            article.fields.0.insert(0, (column.clone(), Cell::from(number)));
            Article {
                source: source.clone(),
                sheet: None,
                row: Some(number),
                is_from_desk: true,
                ..article
            }
        };
        Ok(self.read(|store| kept(store, numbers))?.into_iter().map(as_input).collect())
    }
}

/// Those of these articles that are still there.
pub(super) fn kept(store: &Store, numbers: &[u64]) -> Result<Vec<Kept>, Error> {
    numbers.iter().filter_map(|&number| store.kept(number).transpose()).collect()
}

/// Every article that `selection` matches, oldest first.
pub(super) fn selected(
    store: &Store,
    selection: &Selection,
    with_counted: bool,
    watching: &Watching,
) -> Result<Vec<Found>, Error> {
    let (found, rest) = select(store, selection, with_counted, Some(watching))?;
    if rest.is_all() {
        return Ok(found);
    }
    let mut admitted = Vec::new();
    for one in found {
        admitted
            .extend(store.kept(one.number)?.filter(|kept| rest.admits(&kept.article)).map(|_| one));
    }
    Ok(admitted)
}

/// The articles that the store finds for `selection`, and the conditions that are left to apply.
/// On a desk, the columns `article`, `story`, `routine`, `watch` and `maybe` are its own.
fn select(
    store: &Store,
    selection: &Selection,
    with_counted: bool,
    watching: Option<&Watching>,
) -> Result<(Vec<Found>, Selection), Error> {
    let mut scope =
        Scope { since: selection.since, until: selection.until, with_counted, ..Scope::default() };
    let (mut rest, mut routine) = (Selection::default(), None);
    for wanted in &selection.columns {
        let values = || wanted.values.iter().map(|value| fold(value));
        match (fold(&wanted.column).as_str(), watching) {
            (ARTICLE, _) => {
                let numbers = parsed(ARTICLE, values(), "a number")?;
                numbers.iter().try_for_each(|&number| store.story_of(number).map(drop))?;
                scope.narrow_to(numbers);
            }
            ("story", _) => {
                let stories = parsed("story", values(), "a number")?.into_iter();
                scope.stories =
                    Some(stories.map(|story| store.heir(story)).collect::<Result<_, _>>()?);
            }
            ("routine", _) => routine = Some(parsed::<bool>("routine", values(), "true or false")?),
            (column, Some(watching)) if WATCH_COLUMNS.contains(&column) => {
                let mut numbers = Vec::new();
                for name in &wanted.values {
                    numbers.extend(
                        store.members_of_watch(watching.named(name)?.number, column == "maybe")?,
                    );
                }
                scope.narrow_to(numbers);
            }
            ("outlet", _) if values().all(|value| !value.is_empty()) => {
                let (mut outlets, keys): (_, Vec<_>) =
                    (store.outlets()?, wanted.values.iter().map(|name| outlet_key(name)).collect());
                outlets.retain(|name| keys.contains(&outlet_key(name)));
                scope.narrow_to(store.of_outlets(&outlets)?);
            }
            _ => rest.columns.push(wanted.clone()),
        }
    }
    let matches =
        selection.query.as_ref().map(|query| move |text: &[u8]| query.matches_searchable(text));
    let mut found = store.select(&scope, matches.as_ref().map(|matches| matches as _))?;
    if let Some(story) = selection.apart_from {
        let own = store.select(
            &Scope { stories: Some(vec![story]), with_counted: true, ..Scope::default() },
            None,
        )?;
        found.retain(|one| own.binary_search(one).is_err());
    }
    if let Some(wanted) = routine {
        let (mut known, mut left) = (HashMap::new(), Vec::new());
        for one in found {
            let story = store.story_of(one.number)?;
            let is_routine =
                known.get(&story).map_or_else(|| store.size_of(story), |&known| Ok(known))?;
            known.insert(story, is_routine);
            left.extend(wanted.contains(&is_routine.1).then_some(one));
        }
        found = left;
    }
    Ok((found, rest))
}

fn parsed<T: std::str::FromStr>(
    column: &str,
    values: impl Iterator<Item = String>,
    kind: &str,
) -> Result<Vec<T>, Error> {
    let wrong = |value| {
        Error::Request(format!(
            "`where` {column}={value}: on a desk, {column} is {kind}; a column of your own with that name is input_{column}"
        ))
    };
    values.map(|value| value.parse().map_err(|_| wrong(value))).collect()
}
