//! One thread's way from texts to documents.

use crate::lexicon::Interner;
use crate::sentence::{OpenSentence, digest};
use crate::words::{Ruling, Word, Words};
use crate::{Compounds, Document, Error, Occurrence, Tokenizer, WordClass};
use foldhash::HashMap;
use lindera::{token::Token, worker::SegmentWorker};
use std::ops::Range;
use xxhash_rust::xxh3::xxh3_64;

/// Longer runs of nouns are lists and not words, where their parts are terms anyway.
const MAX_COMPOUND_PARTS: usize = 5;

/// Where the terms of a clause that was read before can be copied from.
#[derive(Clone, Copy)]
struct Seen {
    document: u32,
    start: u32,
    figures: u32,
    terms: u16,
}

pub(crate) struct Worker<'t> {
    tokenizer: &'t Tokenizer,
    segmenter: SegmentWorker,
    builder: Builder<'t>,
    done: Vec<Document>,
    /// By a 64-bit hash of the clause. In real news, a fifth of the text is found here.
    seen: HashMap<u64, Seen>,
}

impl<'t> Worker<'t> {
    pub(crate) fn new(tokenizer: &'t Tokenizer) -> Self {
        let builder = Builder {
            mode: tokenizer.settings.compounds,
            words: Words::new(tokenizer),
            buffer: Vec::new(),
            document: Document::default(),
        };
        let segmenter = tokenizer.segmenter.new_worker();
        Self { tokenizer, segmenter, builder, done: Vec::new(), seen: HashMap::default() }
    }

    pub(crate) fn read(&mut self, text: &str) -> Result<(), Error> {
        let mut sentence = OpenSentence::default();
        self.tokenizer.splitter.split(
            &self.tokenizer.settings.normalize(text),
            |clause, ending| {
                if !clause.is_empty() {
                    let key = xxh3_64(clause.as_bytes());
                    sentence.add_clause(key, self.add_clause(clause, key)?);
                }
                sentence.add_sign(ending, &mut self.builder.document);
                Ok::<(), Error>(())
            },
        )?;
        sentence.finish(&mut self.builder.document);
        // The clone has no spare capacity, and the buffers serve the next text.
        self.done.push(self.builder.document.clone());
        let Document { terms, sentences, stopped, .. } = &mut self.builder.document;
        terms.clear();
        sentences.clear();
        stopped.clear();
        Ok(())
    }

    /// Adds the clause's terms, and gives a digest of its numerals and negations.
    fn add_clause(&mut self, clause: &str, key: u64) -> Result<u32, Error> {
        let Document { terms, stopped, .. } = &mut self.builder.document;
        if let Some(seen) = self.seen.get(&key) {
            let range = seen.start as usize..seen.start as usize + usize::from(seen.terms);
            match self.done.get(seen.document as usize) {
                Some(earlier) => terms.extend_from_slice(&earlier.terms[range]),
                None => terms.extend_from_within(range),
            }
            return Ok(seen.figures);
        }
        let (start, stopped) = (terms.len(), stopped.len());
        let figures = self.builder.add_tokens(clause, &mut self.segmenter.segment(clause)?);
        let now = &self.builder.document;
        if let (Ok(terms), true) =
            ((now.terms.len() - start).try_into(), now.stopped.len() == stopped)
        {
            self.seen.insert(
                key,
                Seen { document: self.done.len() as u32, start: start as u32, figures, terms },
            );
        }
        Ok(figures)
    }

    /// The documents in the order that they were read, and the strings that their ids stand for.
    pub(crate) fn finish(self) -> (Interner, Vec<Document>) {
        (self.builder.words.interner, self.done)
    }
}

fn is_negation(token: &str) -> bool {
    matches!(token, "ない" | "なかっ" | "ず" | "ぬ" | "ませ")
}

/// Nouns that follow each other.
struct Run {
    bytes: Range<usize>,
    first: Word,
    parts: usize,
}

struct Builder<'t> {
    mode: Compounds,
    words: Words<'t>,
    buffer: Vec<Word>,
    document: Document,
}

impl Builder<'_> {
    fn add_tokens(&mut self, text: &str, tokens: &mut [Token]) -> u32 {
        let (mut run, mut figures) = (None::<Run>, 0);
        let mut words = std::mem::take(&mut self.buffer);
        self.words.read(tokens, &mut words);
        for (token, &word) in tokens.iter().zip(&words) {
            let bytes = token.byte_start..token.byte_end;
            if word.class == WordClass::Numeral
                || (word.class == WordClass::Other && is_negation(&token.surface))
            {
                figures = token.surface.bytes().map(u32::from).fold(figures, digest);
            }
            let in_run = match (self.mode, word.ruling, word.class) {
                (Compounds::Join, _, class) => class.is_noun(),
                (Compounds::Both, Ruling::Keep(_), WordClass::Suffix) => run.is_some(),
                (Compounds::Both, Ruling::Keep(_), class) => {
                    class.is_noun() && class != WordClass::Adverbial
                }
                // Digits belong to the letters before them, as in J2 or PS5.
                (Compounds::Both, Ruling::Drop, WordClass::Numeral) => {
                    run.is_some()
                        && text[..bytes.start].ends_with(|c: char| c.is_ascii_alphabetic())
                }
                _ => false,
            };
            match (&mut run, in_run) {
                (Some(run), true) => (run.bytes.end, run.parts) = (bytes.end, run.parts + 1),
                (None, true) => run = Some(Run { bytes, first: word, parts: 1 }),
                (_, false) => self.end_run(text, run.take()),
            }
            if !(in_run && self.mode == Compounds::Join) {
                self.add(word);
            }
        }
        self.end_run(text, run);
        self.buffer = words;
        figures
    }

    #[inline]
    fn end_run(&mut self, text: &str, run: Option<Run>) {
        let Some(run) = run else { return };
        match (self.mode, run.parts) {
            (Compounds::Join, 1) => self.add(run.first),
            (Compounds::Join, _) | (_, 2..=MAX_COMPOUND_PARTS) => {
                let ruling = self.words.judge(&text[run.bytes]);
                self.add(Word { ruling, class: WordClass::Compound });
            }
            _ => {}
        }
    }

    #[inline]
    fn add(&mut self, Word { ruling, class }: Word) {
        match ruling {
            Ruling::Keep(term) => self.document.terms.push(Occurrence::new(term, class)),
            Ruling::StopWord(term) => self.document.stopped.push(term),
            Ruling::Drop => {}
        }
    }
}
