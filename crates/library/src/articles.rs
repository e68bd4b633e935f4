//! A corpus that has been read once: all of it, or a sample and the way to the rest.

use crate::collection::Collection;
use crate::{Article, Cell, Date, Error, Progress, Session};
use rayon::prelude::*;
use shiwake_corpus::{Reservoir, Sampling};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

#[derive(Debug)]
pub(crate) struct Articles {
    pub corpus: Arc<Collection>,
    pub sampling: Sampling,
    /// In input order.
    pub sample: Vec<Article>,
    /// Where each of the sample stands in the corpus.
    pub positions: Vec<usize>,
    /// The date of every article.
    pub dates: Vec<Option<Date>>,
    /// One article, without its text, for each set of columns, so that a header can name them all.
    pub shapes: Vec<Article>,
    /// By position, what other columns say that a short text is about.
    subjects: BTreeMap<usize, u64>,
    /// Hashes of the ids that several articles have.
    repeated_ids: HashSet<u64>,
}

impl Articles {
    pub fn read(
        session: &Session,
        corpus: Arc<Collection>,
        sampling: Sampling,
    ) -> Result<Self, Error> {
        session.begin("read", None)?;
        let (mut reservoir, mut dates, mut ids) =
            (Reservoir::new(sampling), Vec::new(), Vec::new());
        let (mut shapes, mut columns) = (Vec::<Article>::new(), HashSet::new());
        let mut subjects = BTreeMap::new();
        for batch in corpus.batches() {
            let batch = batch?;
            session.progress(Progress::Advance(batch.len()))?;
            let ranks: Vec<u64> = batch
                .par_iter()
                .with_min_len(256)
                .map(|article| xxh3_64(article.news().as_bytes()))
                .collect();
            for (article, rank) in batch.into_iter().zip(ranks) {
                let shape = |a: &Article| (a.row.is_some(), a.sheet.is_some());
                let is_known = shapes.last().is_some_and(|last| {
                    shape(last) == shape(&article) && last.fields.names().eq(article.fields.names())
                });
                let names = || article.fields.names().cloned().map(Some).chain([None]);
                if !is_known
                    && names()
                        .filter(|name| columns.insert((shape(&article), name.clone())))
                        .count()
                        > 0
                {
                    shapes.push(Article {
                        text: String::new(),
                        uncredited: None,
                        ..article.clone()
                    });
                }
                ids.push(id_hash(&article.id));
                subjects.extend(article.subject.map(|subject| (dates.len(), subject.likely)));
                dates.push(article.date);
                reservoir.offer(rank, dates.len() - 1, article.size(), article);
            }
        }
        session.note_reading(&corpus);
        ids.par_sort_unstable();
        let repeated_ids =
            ids.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();
        let (positions, sample) = reservoir.finish();
        Ok(Self { corpus, sampling, sample, positions, dates, shapes, subjects, repeated_ids })
    }

    pub fn total(&self) -> usize {
        self.dates.len()
    }

    pub fn is_whole(&self) -> bool {
        self.sample.len() == self.total()
    }

    /// Shows `visit` every article in order, a batch at a time, with the position of its first.
    pub fn for_each_batch(
        &self,
        mut visit: impl FnMut(usize, &[Article]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        const BATCH: usize = 16_384;
        if self.is_whole() {
            return self
                .sample
                .chunks(BATCH)
                .enumerate()
                .try_for_each(|(at, batch)| visit(at * BATCH, batch));
        }
        let changed = || Error::Request("the input changed while it was read".to_owned());
        let mut start = 0;
        for batch in self.corpus.batches() {
            let batch = batch?;
            if start + batch.len() > self.total() {
                return Err(changed());
            }
            visit(start, &batch)?;
            start += batch.len();
        }
        if start == self.total() { Ok(()) } else { Err(changed()) }
    }

    pub fn for_each(
        &self,
        mut visit: impl FnMut(usize, &Article) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.for_each_batch(|start, batch| {
            (start..).zip(batch).try_for_each(|(position, article)| visit(position, article))
        })
    }

    /// As [`Self::for_each`], with the id of the article that each repeats. With `is_as_read`, that is
    /// the one that a stream would give, which cannot know of later ids.
    pub fn for_each_with_original(
        &self,
        duplicates: &Duplicates,
        is_as_read: bool,
        mut visit: impl FnMut(usize, &Article, Option<&Cell>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut originals: HashMap<usize, Option<Original>> =
            duplicates.values().map(|&original| (original, None)).collect();
        let mut ids = if is_as_read {
            SeenIds::default()
        } else {
            SeenIds { repeated: self.repeated_ids.clone(), ..SeenIds::default() }
        };
        self.for_each(|position, article| {
            if is_as_read {
                ids.add(article);
            }
            if let Some(original) = originals.get_mut(&position) {
                *original = Some(Original::of(article));
            }
            let original =
                duplicates.get(&position).and_then(|original| originals[original].as_ref());
            visit(position, article, original.map(|original| ids.name(original)).as_ref())
        })
    }

    /// Its id, or where others have that too, its file and row.
    pub fn unique_id(&self, article: &Article) -> Cell {
        unique_id(&article.id, || article.locator(), &self.repeated_ids)
    }

    /// The articles at `positions`, which ascend.
    pub fn fetch(&self, positions: &[usize]) -> Result<Vec<Article>, Error> {
        let held = positions.iter().map(|position| {
            Some(self.sample[self.positions.binary_search(position).ok()?].clone())
        });
        if let Some(articles) = held.collect() {
            return Ok(articles);
        }
        let mut articles = Vec::new();
        self.for_each(|position, article| {
            articles.extend(
                (positions.get(articles.len()) == Some(&position)).then(|| article.clone()),
            );
            Ok(())
        })?;
        Ok(articles)
    }

    /// Says that [`Self::find`] found nothing for `id`.
    pub fn lacks(&self, id: &str) -> String {
        let selected = if self.corpus.selection.is_all() { "" } else { " that is selected" };
        format!("no article{selected} has the id {id}")
    }

    /// The articles that `id` names as a user would type it: whole, or the end of a path.
    pub fn find(&self, id: &str) -> Result<Option<(usize, Article)>, Error> {
        let spelled = |text: &str| crate::fold(text).replace('\\', "/");
        let wanted = spelled(id);
        let (end, mut matches) = (format!("/{}", wanted.trim_start_matches("./")), Vec::new());
        self.for_each(|position, article| {
            let rank = |name: &str| match spelled(name) {
                _ if name == id => Some(0),
                name if name == wanted => Some(1),
                name => format!("/{name}").ends_with(&end).then_some(2),
            };
            let is_its_number = article.is_from_desk && article.handle().text() == wanted;
            let rank = is_its_number
                .then_some(-1)
                .or_else(|| rank(article.id.text()))
                .or_else(|| rank(&article.locator()).filter(|_| article.row.is_some()));
            matches.extend(rank.map(|rank| (rank, position, article.clone())));
            Ok(())
        })?;
        let best = matches.iter().map(|&(rank, ..)| rank).min();
        matches.retain(|&(rank, ..)| Some(rank) == best);
        if matches.len() > 1 {
            let places: Vec<String> =
                matches.iter().map(|(.., article)| article.locator()).collect();
            return Err(Error::Request(format!(
                "{id} is the id of several articles; give one of {}",
                crate::first_few(&places)
            )));
        }
        Ok(matches.pop().map(|(_, position, article)| (position, article)))
    }
}

/// An article that a later one may repeat.
#[derive(Clone, Debug)]
pub(crate) struct Original {
    id: Cell,
    locator: String,
}

impl Original {
    pub fn of(article: &Article) -> Self {
        Self { id: article.id.clone(), locator: article.locator() }
    }
}

/// Hashes of the ids so far.
#[derive(Debug, Default)]
pub(crate) struct SeenIds {
    all: HashSet<u64>,
    repeated: HashSet<u64>,
}

impl SeenIds {
    pub fn add(&mut self, article: &Article) {
        // A stream may never end, and a repeat this far apart is not looked for.
        const REMEMBERED: usize = 1 << 20;
        if self.all.len() == REMEMBERED {
            *self = Self::default();
        }
        let hash = id_hash(&article.id);
        if !self.all.insert(hash) {
            self.repeated.insert(hash);
        }
    }

    /// Its id, or where another has that too, its file and row.
    pub fn name(&self, Original { id, locator }: &Original) -> Cell {
        unique_id(id, || locator.clone(), &self.repeated)
    }
}

fn id_hash(id: &Cell) -> u64 {
    xxh3_64(id.text().as_bytes())
}

fn unique_id(id: &Cell, locator: impl FnOnce() -> String, repeated: &HashSet<u64>) -> Cell {
    if repeated.contains(&id_hash(id)) { locator().into() } else { id.clone() }
}

pub(crate) fn texts(articles: &[Article]) -> Vec<&str> {
    articles.iter().map(|article| article.news()).collect()
}

/// The position of each duplicate, with that of the earliest article of its group.
pub(crate) type Duplicates = BTreeMap<usize, usize>;

impl Articles {
    /// From pairs of a group's representative and a copy. Positions past the last are no articles.
    pub fn duplicates(&self, mut copies: Vec<(usize, usize)>) -> Duplicates {
        copies.sort_unstable();
        let mut duplicates = Duplicates::new();
        for group in copies.chunk_by(|a, b| a.0 == b.0) {
            let members = group.iter().map(|&(_, copy)| copy).chain([group[0].0]);
            // One form filled in by two firms is no reprint.
            let mut members: Vec<_> = members
                .filter(|&at| at < self.total())
                .map(|at| (self.subjects.get(&at), at))
                .collect();
            members.sort_unstable();
            for same in members.chunk_by(|a, b| a.0 == b.0) {
                duplicates.extend(same[1..].iter().map(|&(_, copy)| (copy, same[0].1)));
            }
        }
        duplicates
    }
}
