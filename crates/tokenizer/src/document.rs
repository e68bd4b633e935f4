//! What the tokenizer gives.

use crate::{Lexicon, TermId, WordClass};
use std::num::NonZeroU32;

/// One use of a term. There are millions, so the class shares a word with the id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Occurrence(NonZeroU32);

impl Occurrence {
    const CLASS_BITS: u32 = 4;
    /// The highest id that fits. A lexicon that large would take tens of gigabytes.
    pub(crate) const LAST_TERM: TermId = TermId(u32::MAX >> Self::CLASS_BITS);

    pub(crate) fn new(term: TermId, class: WordClass) -> Self {
        Self(NonZeroU32::MIN.saturating_add(term.0 << Self::CLASS_BITS | class as u32))
    }

    /// The term.
    #[inline]
    pub fn term(self) -> TermId {
        TermId(self.0.get() >> Self::CLASS_BITS)
    }

    /// Its class in this sentence.
    #[inline]
    pub fn class(self) -> WordClass {
        WordClass::ALL[((self.0.get() - 1) % (1 << Self::CLASS_BITS)) as usize]
    }
}

/// A sentence or line that has terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sentence {
    /// Where it ends in [`Document::terms`].
    pub end: u32,
    /// A digest of its numerals and negations, which tells apart reports that have the same terms.
    pub figures: u32,
}

/// The terms of one text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Document {
    /// The terms in text order, with repeats. A compound follows its parts.
    pub terms: Vec<Occurrence>,
    /// The sentences in text order.
    pub sentences: Vec<Sentence>,
    /// The user's stop words that were dropped.
    pub stopped: Vec<TermId>,
}

impl Document {
    /// Each sentence with its terms.
    pub fn split(&self) -> impl Iterator<Item = (Sentence, &[Occurrence])> {
        self.sentences.iter().scan(0, |start, &sentence| {
            let start = std::mem::replace(start, sentence.end as usize);
            Some((sentence, &self.terms[start..sentence.end as usize]))
        })
    }
}

/// Texts as term ids, with the strings that the ids stand for.
#[derive(Clone, Debug, Default)]
pub struct Tokenized {
    /// Every term, and every word that was joined into one or replaced by one.
    pub lexicon: Lexicon,
    /// One document per text, in order.
    pub documents: Vec<Document>,
}

impl Tokenized {
    /// The terms of the text at `index`, in order.
    pub fn terms_of(&self, index: usize) -> impl Iterator<Item = &str> {
        let terms = self.documents[index].terms.iter();
        terms.map(|occurrence| self.lexicon.get(occurrence.term()))
    }
}
