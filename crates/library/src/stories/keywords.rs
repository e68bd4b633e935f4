//! Spells the keywords of stories as their articles do.

use super::Fate;
use crate::articles::Articles;
use crate::{Article, Config, Error};
use foldhash::HashMap;
use rayon::prelude::*;
use shiwake_stories::{Placed, opening};
use shiwake_tokenizer::{Spelled, Speller};

/// The keywords that could be written in several ways, each with its place.
struct Spellers(Vec<(usize, Speller)>);

impl Spellers {
    fn of(keywords: &[String], config: &Config) -> Option<Self> {
        let all = keywords.iter().map(|word| Speller::new(word, &config.tokenizer)).enumerate();
        let open: Vec<_> = all.filter(|(_, speller)| !speller.is_settled()).collect();
        (!open.is_empty()).then_some(Self(open))
    }

    fn read(&mut self, text: &Spelled) {
        self.0.iter_mut().for_each(|(_, speller)| speller.read(text));
    }

    /// A keyword that none of the texts had keeps the spelling of its own day.
    fn apply(self, keywords: &mut Vec<String>) {
        for (at, speller) in self.0 {
            speller.commonest().into_iter().for_each(|spelling| keywords[at] = spelling);
        }
        let mut seen = foldhash::HashSet::default();
        keywords.retain(|word| seen.insert(word.clone()));
    }
}

fn spelled(article: &Article, config: &Config) -> Spelled {
    Spelled::new(opening(article.news()), &config.tokenizer)
}

/// For one story, whose articles these are.
pub(crate) fn respell(keywords: &mut Vec<String>, articles: &[Article], config: &Config) {
    if let Some(mut spellers) = Spellers::of(keywords, config) {
        articles.iter().for_each(|article| spellers.read(&spelled(article, config)));
        spellers.apply(keywords);
    }
}

/// For the stories that a run has changed.
pub(super) fn respell_all(
    placed: &mut Placed,
    fates: &[Fate],
    sources: &[Articles],
    config: &Config,
) -> Result<(), Error> {
    let stories: Vec<_> = placed.stories.values().collect();
    let spellers = stories
        .par_iter()
        .filter_map(|s| Some((s.number, Spellers::of(&s.label.keywords, config)?)));
    let mut open: HashMap<u64, Spellers> = spellers.collect();
    let in_open = placed.members.iter().filter_map(|member| Some((member.number, member.story?)));
    let story_of: HashMap<u64, u64> =
        in_open.filter(|(_, story)| open.contains_key(story)).collect();
    let mut before = 0;
    for source in sources.iter().filter(|_| !story_of.is_empty()) {
        source.for_each_batch(|start, batch| {
            let of_open = |(article, fate): (&Article, &Fate)| {
                Some((*story_of.get(&fate.article()?)?, spelled(article, config)))
            };
            let texts: Vec<_> =
                batch.par_iter().zip(&fates[before + start..]).filter_map(of_open).collect();
            for (story, text) in &texts {
                open.get_mut(story).into_iter().for_each(|spellers| spellers.read(text));
            }
            Ok(())
        })?;
        before += source.total();
    }
    for (number, spellers) in open {
        if let Some(story) = placed.stories.get_mut(&number) {
            spellers.apply(&mut story.label.keywords);
        }
    }
    Ok(())
}
