//! Tokenizes many texts on every core.

use crate::lexicon::Interner;
use crate::user_words::UserWords;
use crate::worker::Worker;
use crate::{Document, Error, Lexicon, Settings, TermId, Tokenized, dictionary};
use lindera::segmenter::Segmenter;
use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Turns texts into terms. It is immutable, and can be shared between threads.
pub struct Tokenizer {
    pub(crate) settings: Settings,
    pub(crate) segmenter: Segmenter,
    pub(crate) words: UserWords,
}

impl Tokenizer {
    /// A tokenizer for these settings.
    ///
    /// # Errors
    /// If a stop tag does not exist, or the synonyms contradict each other.
    pub fn new(settings: &Settings) -> Result<Self, Error> {
        let words = UserWords::new(settings)?;
        let mut segmenter = dictionary::segmenter(&[])?;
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
            segmenter = dictionary::segmenter(&whole)?;
        }
        let settings = settings.clone();
        Ok(Self { settings, segmenter, words })
    }

    /// The terms of each text.
    ///
    /// # Errors
    /// If lindera fails.
    pub fn tokenize(&self, texts: &[&str]) -> Result<Tokenized, Error> {
        self.tokenize_with_progress(texts, &|| {})
    }

    /// As [`Self::tokenize`], calling `on_text` after each text.
    ///
    /// # Errors
    /// If lindera fails.
    pub fn tokenize_with_progress(
        &self,
        texts: &[&str],
        on_text: &(dyn Fn() + Sync),
    ) -> Result<Tokenized, Error> {
        let next = AtomicUsize::new(0);
        let work = |_| {
            let mut worker = Worker::new(self);
            let mut done = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(text) = texts.get(index) else {
                    return Ok((worker.into_interner(), done));
                };
                done.push((index, worker.read(text)?));
                on_text();
            }
        };
        let threads = rayon::current_num_threads().min(texts.len());
        let parts: Result<Vec<_>, Error> = (0..threads).into_par_iter().map(work).collect();
        let (interners, parts): (Vec<Interner>, Vec<_>) = parts?.into_iter().unzip();

        let (lexicon, new_ids) = Interner::merge(&interners);
        let renumbered = parts.into_par_iter().zip(&new_ids).flat_map_iter(|(part, ids)| {
            part.into_iter().map(|(index, document)| (index, renumber(document, ids)))
        });
        let mut documents: Vec<_> = renumbered.collect();
        documents.sort_by_key(|&(index, _)| index);
        let documents = documents.into_iter().map(|(_, document)| document).collect();
        Ok(Tokenized { lexicon, documents })
    }

    /// The entries of the user's lists that no text held, each with its config key.
    pub fn unmatched(&self, lexicon: &Lexicon) -> Vec<(&'static str, String)> {
        let unmatched = self.words.entries().filter(|(_, word)| lexicon.find(word).is_none());
        unmatched.map(|(key, word)| (key, word.to_owned())).collect()
    }
}

fn renumber(mut document: Document, new_ids: &[TermId]) -> Document {
    let terms = document.terms.iter_mut().map(|occurrence| &mut occurrence.term);
    for id in terms.chain(&mut document.stopped) {
        *id = new_ids[id.index()];
    }
    document
}
