//! Which of the articles of a run of stories repeat an earlier one.

use crate::articles::{Articles, Duplicates};
use crate::{Config, Error, Session, Tokenizer};
use foldhash::HashMap;
use shiwake_corpus::Reservoir;
use shiwake_reprints::Reprints;
use shiwake_tokenizer::Document;
use xxhash_rust::xxh3::xxh3_64;

/// Two hashes of an article's sentences, of which a reprint nearly always shares one.
pub(super) type Mark = Option<[u32; 2]>;

pub(super) fn mark(document: &Document) -> Mark {
    let digests = || document.sentences.iter().map(|sentence| sentence.digest);
    Some([digests().min()?, digests().max()?])
}

/// Only articles that share a sentence are read whole, to see whether they are reprints.
pub(super) fn find(
    session: &Session,
    articles: &Articles,
    marks: &[Mark],
    config: &Config,
) -> Result<Duplicates, Error> {
    session.begin("reprints", None)?;
    if !config.reprints.duplicates {
        return Ok(Duplicates::new());
    }
    let mut carriers = [(); 2].map(|()| HashMap::<u32, u32>::default());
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
    let mut tokenized = Tokenizer::new(&config.tokenizer)?
        .tokenize(&texts.iter().map(String::as_str).collect::<Vec<_>>())?;
    let representatives =
        Reprints::remove(&mut tokenized, texts.len(), config.reprints, None).representatives;
    let copies = representatives.into_iter().enumerate().filter(|&(index, first)| index != first);
    Ok(articles
        .duplicates(copies.map(|(index, first)| (positions[first], positions[index])).collect()))
}
