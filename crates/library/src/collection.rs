//! The selected articles of files, memory and desks, as one sequence.

use crate::desk::Shelf;
use crate::{Article, Date, Error, Selection, Skipped, Time};
use rayon::prelude::*;
use shiwake_corpus::Corpus;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

#[derive(Debug)]
pub(crate) struct Collection {
    pub desks: Vec<Shelf>,
    pub files: Corpus,
    /// As they were given.
    pub paths: Vec<PathBuf>,
    pub selection: Selection,
    /// Whether holding no article is an error, as it is not for a feed.
    pub needs_articles: bool,
    /// Whether it is read only once, and may never end.
    pub is_stream: bool,
    /// When it was fetched, which is the time of the articles that have no date.
    pub arrived: Option<(Date, Time)>,
    /// What the first whole pass found.
    pub sifted: OnceLock<Sifted>,
}

/// What a selection did to the articles that it saw.
#[derive(Debug, Default)]
pub(crate) struct Sifted {
    pub seen: usize,
    pub kept: usize,
    /// Where each one that it kept stood among them.
    pub positions: Vec<usize>,
    /// The columns that it asks for and some article had.
    found_columns: Vec<String>,
    /// The columns of the first.
    columns: Vec<String>,
}

impl From<Corpus> for Collection {
    fn from(files: Corpus) -> Self {
        let (desks, selection, arrived, sifted) = Default::default();
        let paths = files.paths().to_vec();
        Self {
            desks,
            files,
            paths,
            selection,
            needs_articles: false,
            is_stream: false,
            arrived,
            sifted,
        }
    }
}

impl Collection {
    /// The same articles, for any number of passes.
    pub fn spooled(self) -> Result<Self, Error> {
        Ok(Self { files: self.files.spooled()?, is_stream: false, ..self })
    }

    /// The desk that it is, if it is one and nothing else.
    pub fn only_desk(&self) -> Option<&Shelf> {
        self.desks.first().filter(|_| self.paths.len() == 1)
    }

    pub fn check_output(&self, output: &Path) -> Result<(), Error> {
        Ok(self.files.check_output(output)?)
    }

    pub fn skipped(&self) -> Vec<Skipped> {
        self.files.skipped()
    }

    /// Whether a whole pass has found that its selection matches nothing.
    pub fn has_no_match(&self) -> bool {
        !self.selection.is_all() && self.sifted.get().is_some_and(|sifted| sifted.kept == 0)
    }

    /// Starts a pass, in batches that are never empty. An error ends it.
    pub fn batches(&self) -> impl Iterator<Item = Result<Vec<Article>, Error>> + Send + '_ {
        let of_desks =
            self.desks.iter().flat_map(|desk| desk.batches().map(|batch| (batch, &desk.rest)));
        let of_files =
            self.files.batches().map(|batch| (batch.map_err(Error::from), &self.selection));
        let (mut all, mut pass) = (of_desks.chain(of_files), Some(Sifted::default()));
        std::iter::from_fn(move || {
            loop {
                let sifted = pass.as_mut()?;
                match all.next() {
                    Some((Ok(batch), selection)) => {
                        let batch = self.sift(batch, selection, sifted);
                        if !batch.is_empty() {
                            return Some(Ok(batch));
                        }
                    }
                    Some((Err(error), _)) => return pass.take().map(|_| Err(error)),
                    None => return self.end(pass.take()?).err().map(Err),
                }
            }
        })
    }

    fn sift(
        &self,
        mut batch: Vec<Article>,
        selection: &Selection,
        sifted: &mut Sifted,
    ) -> Vec<Article> {
        if let Some((date, time)) = self.arrived {
            for article in batch.iter_mut().filter(|article| article.date.is_none()) {
                (article.date, article.time) = (Some(date), Some(time));
            }
        }
        let start = sifted.seen;
        sifted.seen += batch.len();
        if !self.selection.is_all() {
            sifted.look_for_columns(selection, &batch);
            let admitted: Vec<bool> =
                batch.par_iter().map(|article| selection.admits(article)).collect();
            let kept = (start..).zip(&admitted).filter(|(_, is_kept)| **is_kept && !self.is_stream);
            sifted.positions.extend(kept.map(|(position, _)| position));
            let mut admitted = admitted.into_iter();
            batch.retain(|_| admitted.next() == Some(true));
        }
        sifted.kept += batch.len();
        batch
    }

    fn end(&self, sifted: Sifted) -> Result<(), Error> {
        let sifted = self.sifted.get_or_init(|| sifted);
        let asked = &self.only_desk().map_or(&self.selection, |desk| &desk.rest).columns;
        let unknown = asked.iter().find(|wanted| !sifted.found_columns.contains(&wanted.column));
        if let Some(wanted) = unknown.filter(|_| {
            sifted.seen > 0 && self.desks.len() == usize::from(self.only_desk().is_some())
        }) {
            return Err(Error::Request(format!(
                "`where` {}: no article has such a column; use one of {}",
                wanted.column,
                crate::first_few(&sifted.columns)
            )));
        }
        if sifted.kept > 0 || !self.needs_articles {
            return Ok(());
        }
        let paths: Vec<String> = self.paths.iter().map(|path| crate::path_text(path)).collect();
        Err(Error::Request(match (self.selection.is_all(), crate::first_few(&paths)) {
            (true, paths) => {
                format!("{paths}: the desk holds no article's text yet; `desk update` adds some")
            }
            (false, paths) if paths.is_empty() => "no article matches the selection".to_owned(),
            (false, paths) => format!("{paths}: no article matches the selection"),
        }))
    }
}

impl Sifted {
    fn look_for_columns(&mut self, selection: &Selection, batch: &[Article]) {
        if let Some(first) = batch.first().filter(|_| self.columns.is_empty()) {
            let own = first.fields.names().map(|name| name.to_string());
            let usual = ["outlet", "id"]
                .into_iter()
                .chain(["story", "routine"].into_iter().filter(|_| first.is_from_desk))
                .filter(|name| first.fields.get(name).is_none());
            self.columns = own.chain(usual.map(String::from)).collect();
        }
        for wanted in &selection.columns {
            if !self.found_columns.contains(&wanted.column)
                && batch.iter().any(|article| wanted.value_in(article).is_some())
            {
                self.found_columns.push(wanted.column.clone());
            }
        }
    }
}
