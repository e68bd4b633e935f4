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
    /// A hash of its wording, with its signs and without its spaces, commas and quotation marks.
    pub digest: u32,
    /// A hash of its numerals and negations; 0 if it has none.
    pub figures: u32,
    /// Whether it is the last of its line.
    pub ends_line: bool,
    /// Whether it is all in brackets, as a credit is.
    pub is_aside: bool,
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
    /// The terms that a later stage took out of `terms`.
    pub removed: Vec<TermId>,
}

impl Document {
    /// The sentences of the first line, if more follows it.
    pub fn headline(&self) -> &[Sentence] {
        let end = self.sentences.iter().position(|sentence| sentence.ends_line);
        &self.sentences
            [..end.map(|last| last + 1).filter(|&end| end < self.sentences.len()).unwrap_or(0)]
    }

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
