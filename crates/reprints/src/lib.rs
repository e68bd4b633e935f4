//! Finds text that repeats: near-duplicate articles, and footers that many articles share.
//!
//! The two hide each other. A long footer makes short articles look alike, and many copies make
//! a story look like a footer. So a sentence is boilerplate only where the articles that carry it
//! each say something of their own, and articles are compared without their boilerplate.

mod boilerplate;
mod duplicates;
mod fingerprints;

pub use boilerplate::Boilerplate;

use fingerprints::Fingerprints;
use serde::{Deserialize, Serialize};
use shiwake_tokenizer::Tokenized;

/// The `[reprints]` section of a config.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Report near-duplicates, and fit on the first of each group.
    pub duplicates: bool,
    /// Leave out footers and bylines that many articles share.
    pub footers: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { duplicates: true, footers: true }
    }
}

/// What repeats in a corpus.
#[derive(Clone, Debug)]
pub struct Reprints {
    /// The shared footers and bylines.
    pub boilerplate: Boilerplate,
    /// For each article, the earlier one that it repeats.
    pub duplicate_of: Vec<Option<usize>>,
}

impl Reprints {
    /// Looks through the first `articles` documents, and removes their boilerplate.
    pub fn remove(tokenized: &mut Tokenized, articles: usize, settings: Settings) -> Self {
        let mut found =
            Self { boilerplate: Boilerplate::default(), duplicate_of: vec![None; articles] };
        if !settings.duplicates && !settings.footers {
            return found;
        }
        let prints = Fingerprints::new(tokenized);
        let distinct = prints.distinct(articles);
        let boilerplate = Boilerplate::find(&prints, &distinct);
        let duplicate_of = duplicates::find(&prints, articles, &boilerplate);
        if settings.footers {
            // Judged again without the copies, so that they have no say in the result.
            let is_original = |&article: &usize| duplicate_of[article].is_none();
            let originals: Vec<usize> = distinct.iter().copied().filter(is_original).collect();
            let unchanged = originals.len() == distinct.len();
            found.boilerplate =
                if unchanged { boilerplate } else { Boilerplate::find(&prints, &originals) };
        }
        if settings.duplicates {
            found.duplicate_of = duplicate_of;
        }
        let sentences = prints.sentences;
        found.boilerplate.strip_sentences(&mut tokenized.documents, sentences);
        found
    }
}
