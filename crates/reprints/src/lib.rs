//! Finds text that repeats: near-duplicate articles, and footers that many articles share.
//!
//! The two hide each other. A long footer makes short articles look alike, and many copies make
//! a story look like a footer. So a sentence is boilerplate only where the articles that carry it
//! each say something of their own, and articles are compared without their boilerplate.

mod boilerplate;
mod duplicates;
mod finder;
mod fingerprints;
mod print;

pub use boilerplate::Boilerplate;
pub use finder::Finder;
pub use print::Print;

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
#[derive(Debug)]
pub struct Reprints {
    /// The shared footers and bylines.
    pub boilerplate: Boilerplate,
    /// For each article, the one that stands for its group of duplicates. Mostly it is itself.
    pub representatives: Vec<usize>,
    /// The prints of those, for finding their reprints among further articles.
    pub originals: Vec<(Print, usize)>,
}

impl Reprints {
    /// Looks through the first `articles` documents, and removes their boilerplate: the `known`
    /// one, or else what they share.
    pub fn remove(
        tokenized: &mut Tokenized,
        articles: usize,
        settings: Settings,
        known: Option<&Boilerplate>,
    ) -> Self {
        let mut found = Self {
            boilerplate: Boilerplate::default(),
            representatives: (0..articles).collect(),
            originals: Vec::new(),
        };
        if !settings.duplicates && !settings.footers {
            return found;
        }
        let prints = Fingerprints::new(tokenized);
        let distinct = prints.distinct(0..articles);
        let boilerplate = known.cloned().unwrap_or_else(|| Boilerplate::find(&prints, &distinct));
        let mut finder = Finder::new(usize::MAX);
        let representatives =
            finder::representatives(prints.prints(articles, &boilerplate), &mut finder);
        if settings.footers {
            // Judged again without the copies, so that they have no say in the result.
            let originals = prints
                .distinct((0..articles).filter(|&article| representatives[article] == article));
            let unchanged = known.is_some() || originals.len() == distinct.len();
            found.boilerplate =
                if unchanged { boilerplate } else { Boilerplate::find(&prints, &originals) };
        }
        if settings.duplicates {
            (found.representatives, found.originals) = (representatives, finder.into_originals());
        }
        let sentences = prints.sentences;
        found.boilerplate.strip_sentences(&mut tokenized.documents, sentences);
        found
    }
}
