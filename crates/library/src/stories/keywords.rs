//! Spells the keywords of stories as their articles do.

use crate::articles::Articles;
use crate::{Config, Error};
use rayon::prelude::*;
use shiwake_stories::{Archive, Feed, opening};
use shiwake_tokenizer::{Spelled, Speller};
use std::collections::{HashMap, HashSet};

/// A keyword that none of this run's articles has keeps the spelling of its own day.
pub(super) fn respell(
    archive: &mut Archive,
    feed: &Feed,
    articles: &Articles,
    config: &Config,
) -> Result<(), Error> {
    let settings = &config.tokenizer;
    let grown =
        archive.stories().par_iter().filter(|story| feed.is_changed && feed.growth(story) > 0);
    let spellers = |story: &shiwake_stories::Story| {
        let all = story.keywords.iter().map(|word| Speller::new(word, settings)).enumerate();
        let open: Vec<(usize, Speller)> =
            all.filter(|(_, speller)| !speller.is_settled()).collect();
        (!open.is_empty()).then_some((story.number, open))
    };
    let mut open: HashMap<u64, Vec<(usize, Speller)>> = grown.filter_map(spellers).collect();
    if open.is_empty() {
        return Ok(());
    }
    articles.for_each_batch(|start, batch| {
        let members = batch
            .par_iter()
            .zip(&feed.numbers[start..])
            .filter(|(_, story)| open.contains_key(story));
        let texts: Vec<_> = members
            .map(|(article, story)| (story, Spelled::new(opening(article.news()), settings)))
            .collect();
        for (story, text) in &texts {
            open.get_mut(story).into_iter().flatten().for_each(|(_, speller)| speller.read(text));
        }
        Ok(())
    })?;
    for (number, spellers) in open {
        let Some(keywords) = archive.keywords_mut(number) else { continue };
        for (at, speller) in spellers {
            speller.commonest().into_iter().for_each(|spelling| keywords[at] = spelling);
        }
        let mut seen = HashSet::new();
        keywords.retain(|word| seen.insert(word.clone()));
    }
    Ok(())
}
