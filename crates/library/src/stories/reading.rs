//! From articles to the sketches that stories are found by.

use super::identity::Identities;
use crate::articles::{Articles, Duplicates, texts};
use crate::{Article, Config, Date, Error, Model, Progress, Session, Tokenizer};
use shiwake_corpus::Reservoir;
use shiwake_reprints::{Boilerplate, Reprints};
use shiwake_stories::{Archive, Sketch, Words, opening};
use shiwake_tokenizer::{Document, Tokenized};
use std::collections::HashMap;
use xxhash_rust::xxh3::xxh3_64;

const EPOCH: Date = Date::constant(1970, 1, 1);

pub(super) fn day_number(date: Date) -> i32 {
    (date.duration_since(EPOCH).as_hours() / 24) as i32
}

pub(super) fn date_of(day: i32) -> Option<Date> {
    EPOCH.checked_add(jiff::Span::new().try_days(day).ok()?).ok()
}

#[derive(Clone, Debug)]
pub(crate) struct Sketches {
    /// By position.
    pub sketches: Vec<Sketch>,
    pub words: Words,
    pub duplicates: Duplicates,
    /// Each article's cluster under the model, if one was given.
    pub categories: Option<Vec<Option<u32>>>,
}

impl Sketches {
    pub fn read(
        session: &Session,
        articles: &Articles,
        config: &Config,
        model: Option<&Model>,
        earlier: &Archive,
    ) -> Result<Self, Error> {
        let identities = Identities::new(earlier);
        session.begin("tokenize", Some(articles.total()))?;
        let tokenizer = Tokenizer::new(&config.tokenizer)?;
        let openings = |batch: &[Article]| {
            let openings: Vec<&str> = batch.iter().map(|article| opening(article.news())).collect();
            let tokenized = tokenizer
                .tokenize_with(&openings, &[], &|| session.progress(Progress::Advance(1)).is_ok());
            session.progress(Progress::Advance(0)).and(tokenized.map_err(Error::from))
        };
        let (mut sketches, mut words, mut marks) =
            (Vec::with_capacity(articles.total()), Words::default(), Vec::new());
        let mut add = |batch: &[Article], tokenized: &Tokenized| {
            marks.extend(tokenized.documents.iter().map(mark));
            sketches.extend(
                Sketch::all(
                    &batch.iter().map(|article| opening(article.news())).collect::<Vec<_>>(),
                    tokenized,
                    &mut words,
                )
                .into_iter()
                .zip(batch)
                .map(|(sketch, article)| identities.identified(sketch, article)),
            );
        };
        let mut sample = openings(&articles.sample)?;
        let footers = if config.reprints.footers {
            Boilerplate::remove(&mut sample)
        } else {
            Boilerplate::default()
        };
        if articles.is_whole() {
            add(&articles.sample, &sample);
        } else {
            drop(sample);
            session.begin("tokenize", Some(articles.total()))?;
            articles.for_each_batch(|_, batch| {
                let mut tokenized = openings(batch)?;
                footers.strip(&mut tokenized);
                add(batch, &tokenized);
                Ok(())
            })?;
        }
        session.begin("reprints", None)?;
        let duplicates = if config.reprints.duplicates {
            reprints(articles, &marks, &tokenizer, config)?
        } else {
            Duplicates::new()
        };
        let categories = model.map(|model| categories(session, articles, model)).transpose()?;
        Ok(Self { sketches, words, duplicates, categories })
    }
}

/// Two hashes of sentences, of which a reprint nearly always shares one.
fn mark(document: &Document) -> Option<[u32; 2]> {
    let digests = || document.sentences.iter().map(|sentence| sentence.digest);
    Some([digests().min()?, digests().max()?])
}

/// Only articles that share a sentence are read whole, to see whether they are reprints.
fn reprints(
    articles: &Articles,
    marks: &[Option<[u32; 2]>],
    tokenizer: &Tokenizer,
    config: &Config,
) -> Result<Duplicates, Error> {
    let mut carriers = [(); 2].map(|()| HashMap::<u32, u32>::new());
    for mark in marks.iter().flatten() {
        carriers
            .iter_mut()
            .zip(mark)
            .for_each(|(carriers, &digest)| *carriers.entry(digest).or_default() += 1);
    }
    let mut suspects = Reservoir::new(config.sampling);
    articles.for_each(|position, article| {
        let shared = marks[position]
            .iter()
            .flatten()
            .zip(&carriers)
            .find(|(digest, carriers)| carriers[digest] > 1);
        if let Some((digest, _)) = shared {
            suspects.offer(
                xxh3_64(&digest.to_le_bytes()),
                position,
                article.news().len(),
                article.news().to_owned(),
            );
        }
        Ok(())
    })?;
    let (positions, texts) = suspects.finish();
    let mut tokenized =
        tokenizer.tokenize(&texts.iter().map(String::as_str).collect::<Vec<_>>())?;
    let representatives =
        Reprints::remove(&mut tokenized, texts.len(), config.reprints, None).representatives;
    let copies = representatives.into_iter().enumerate().filter(|&(index, first)| index != first);
    Ok(articles
        .duplicates(copies.map(|(index, first)| (positions[first], positions[index])).collect()))
}

fn categories(
    session: &Session,
    articles: &Articles,
    model: &Model,
) -> Result<Vec<Option<u32>>, Error> {
    session.begin("assign", Some(articles.total()))?;
    let mut categories = Vec::with_capacity(articles.total());
    articles.for_each_batch(|_, batch| {
        categories.extend(
            model.assign(&texts(batch))?.iter().map(|found| found.cluster.map(|id| id as u32)),
        );
        session.progress(Progress::Advance(batch.len()))
    })?;
    Ok(categories)
}
