//! Tokenizes many texts on every core.

use crate::clauses::Splitter;
use crate::lexicon::Interner;
use crate::user_words::UserWords;
use crate::variants;
use crate::worker::Worker;
use crate::{
    Compounds, Document, Error, Lexicon, Occurrence, Settings, TermId, Tokenized, dictionary,
};
use lindera::segmenter::Segmenter;
use rayon::prelude::*;
use std::iter::zip;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Turns texts into terms. It is immutable, and can be shared between threads.
pub struct Tokenizer {
    pub(crate) settings: Settings,
    pub(crate) segmenter: Segmenter,
    pub(crate) words: UserWords,
    pub(crate) splitter: Splitter,
}

impl Tokenizer {
    /// A tokenizer for these settings.
    ///
    /// # Errors
    /// If a stop tag does not exist, or the synonyms contradict each other.
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        let words = UserWords::new(settings)?;
        let mut segmenter = dictionary::segmenter(settings.current_words, &[])?;
        let usual_tags = Settings::default().stop_pos;
        for tag in settings.stop_pos.iter().filter(|tag| !usual_tags.contains(tag)) {
            if tag.is_empty() || !dictionary::has_tag(&segmenter.dictionary, tag) {
                return Err(Error::UnknownTag(tag.clone()));
            }
        }

        // A stop word or synonym can only match if it comes out as one token.
        let mut whole = Vec::new();
        for (_, word) in words.entries() {
            if words.whole.contains(word) || segmenter.segment(word.into())?.len() > 1 {
                whole.push(word);
            }
        }
        if !whole.is_empty() {
            segmenter = dictionary::segmenter(settings.current_words, &whole)?;
        }
        // Where compounds are rebuilt from their parts, the guesses at short unknown words change
        // one token in a thousand, and cost a tenth of the time.
        let segmenter = segmenter.unknown_word_ladder(settings.compounds != Compounds::Both);
        let splitter = Splitter::new(settings, &whole)?;
        Ok(Self { settings: settings.clone(), segmenter, words, splitter })
    }

    /// The terms of each text.
    ///
    /// # Errors
    /// If lindera fails.
    pub fn tokenize(&self, texts: &[&str]) -> Result<Tokenized, Error> {
        self.tokenize_with(texts, &[], &|| true)
    }

    /// As [`Self::tokenize`], with `more_terms` in the lexicon too. `on_text` is called after each
    /// text, and says whether to go on.
    ///
    /// # Errors
    /// If lindera fails.
    pub fn tokenize_with(
        &self,
        texts: &[&str],
        more_terms: &[&str],
        on_text: &(dyn Fn() -> bool + Sync),
    ) -> Result<Tokenized, Error> {
        let next = AtomicUsize::new(0);
        let work = |_| {
            let mut worker = Worker::new(self);
            let mut indices = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(text) = texts.get(index) else {
                    let (mut interner, documents) = worker.finish();
                    let variants = if self.settings.variants {
                        variants::find(&mut interner)
                    } else {
                        Vec::new()
                    };
                    return Ok((interner, (indices, documents, variants)));
                };
                worker.read(text)?;
                indices.push(index);
                if !on_text() {
                    return Err(Error::Stopped);
                }
            }
        };
        let threads = rayon::current_num_threads().min(texts.len());
        let parts: Result<Vec<_>, Error> = (0..threads).into_par_iter().map(work).collect();
        let (mut interners, mut parts): (Vec<Interner>, Vec<_>) = parts?.into_iter().unzip();
        let mut more = Interner::default();
        more_terms.iter().for_each(|term| _ = more.intern(term));
        interners.push(more);

        let (mut lexicon, new_ids) = Interner::merge(&interners);
        parts.par_iter_mut().zip(&new_ids).for_each(|((_, documents, variants), ids)| {
            variants.iter_mut().flatten().for_each(|id| *id = ids[id.index()]);
            documents.iter_mut().for_each(|document| renumber(document, ids));
        });
        let mut documents = vec![Document::default(); texts.len()];
        for (indices, read, _) in &mut parts {
            zip(indices, read.drain(..)).for_each(|(index, document)| documents[*index] = document);
        }
        if self.settings.variants {
            variants::unify(
                parts.into_iter().flat_map(|(.., variants)| variants),
                &mut lexicon,
                &mut documents,
            );
        }
        Ok(Tokenized { lexicon, documents })
    }

    /// The words that a compound is made of.
    pub fn parts<'t>(&self, compound: &'t str) -> Vec<&'t str> {
        let tokens =
            self.segmenter.segment(compound.into()).ok().filter(|tokens| !tokens.is_empty());
        tokens.map_or(vec![compound], |tokens| {
            tokens.iter().map(|token| &compound[token.byte_start..token.byte_end]).collect()
        })
    }

    /// The entries of the user's lists that no text held, each with its config key.
    pub fn unmatched(&self, lexicon: &Lexicon) -> Vec<(&'static str, String)> {
        let unmatched = self.words.entries().filter(|(_, word)| lexicon.find(word).is_none());
        unmatched.map(|(key, word)| (key, word.to_owned())).collect()
    }
}

impl std::fmt::Debug for Tokenizer {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Tokenizer").field("settings", &self.settings).finish_non_exhaustive()
    }
}

fn renumber(document: &mut Document, new_ids: &[TermId]) {
    for word in &mut document.terms {
        *word = Occurrence::new(new_ids[word.term().index()], word.class());
    }
    document.stopped.iter_mut().for_each(|id| *id = new_ids[id.index()]);
}
