//! One thread's way from lindera's tokens to terms.

use crate::dictionary::{BASE_FORM_FIELD, TAG_FIELDS};
use crate::lexicon::Interner;
use crate::{Compounds, Document, Error, Occurrence, Sentence, TermId, Tokenizer, WordClass};
use foldhash::HashMap;
use lindera::{token::Token, worker::SegmentWorker};
use std::ops::Range;

/// Longer runs of nouns are lists and not words, where their parts are terms anyway.
const MAX_COMPOUND_PARTS: usize = 5;

/// What the filters make of a token.
#[derive(Clone, Copy)]
enum Verdict {
    Keep(TermId),
    StopWord(TermId),
    Drop,
    EndOfSentence,
}

#[derive(Clone, Copy)]
struct Word {
    verdict: Verdict,
    class: WordClass,
}

/// Nouns that follow each other.
struct Run {
    bytes: Range<usize>,
    first: Word,
    parts: usize,
}

pub(crate) struct Worker<'t> {
    segmenter: SegmentWorker,
    builder: Builder<'t>,
}

impl<'t> Worker<'t> {
    pub(crate) fn new(tokenizer: &'t Tokenizer) -> Self {
        let builder = Builder {
            tokenizer,
            interner: Interner::default(),
            known: HashMap::default(),
            unknown_tags: HashMap::default(),
            document: Document::default(),
            figures: 0,
        };
        Self { segmenter: tokenizer.segmenter.new_worker(), builder }
    }

    pub(crate) fn read(&mut self, text: &str) -> Result<Document, Error> {
        let text = self.builder.tokenizer.settings.normalize(text);
        // Sentence by sentence, so that a very long line takes no more memory than a short one.
        for sentence in text.split('\n').flat_map(|line| line.split_inclusive('。')) {
            let sentence = sentence.trim();
            self.builder.add_sentence(sentence, &mut self.segmenter.segment(sentence)?);
        }
        // The clone has no spare capacity, and the buffers serve the next text.
        let document = self.builder.document.clone();
        let Document { terms, sentences, stopped } = &mut self.builder.document;
        terms.clear();
        sentences.clear();
        stopped.clear();
        Ok(document)
    }

    pub(crate) fn into_interner(self) -> Interner {
        self.builder.interner
    }
}

struct Builder<'t> {
    tokenizer: &'t Tokenizer,
    interner: Interner,
    /// Decisions by word id, since reading an entry's details costs a third of the speed.
    known: HashMap<u32, Word>,
    /// The class of each kind of unknown word, and whether its tag is stopped.
    unknown_tags: HashMap<u32, (WordClass, bool)>,
    document: Document,
    figures: u32,
}

impl Builder<'_> {
    fn add_sentence(&mut self, text: &str, tokens: &mut [Token]) {
        let mode = self.tokenizer.settings.compounds;
        let mut run: Option<Run> = None;
        for token in tokens {
            let word = self.word(token);
            let bytes = token.byte_start..token.byte_end;
            if word.class == WordClass::Numeral {
                let fold =
                    |digest: u32, byte| digest.wrapping_mul(31).wrapping_add(u32::from(byte));
                self.figures = token.surface.bytes().fold(self.figures, fold);
            }
            let in_run = match (mode, word.verdict) {
                (Compounds::Join, _) => word.class.is_noun(),
                (Compounds::Both, Verdict::Keep(_)) => match word.class {
                    WordClass::Suffix => run.is_some(),
                    WordClass::Adverbial => false,
                    class => class.is_noun(),
                },
                // Digits belong to the letters before them, as in J2 or PS5.
                (Compounds::Both, Verdict::Drop) if word.class == WordClass::Numeral => {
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
            if !(in_run && mode == Compounds::Join) {
                self.add(word);
            }
        }
        self.end_run(text, run);
        self.end_sentence();
    }

    fn end_run(&mut self, text: &str, run: Option<Run>) {
        let Some(run) = run else { return };
        match (self.tokenizer.settings.compounds, run.parts) {
            (Compounds::Join, 1) => self.add(run.first),
            (Compounds::Join, _) | (_, 2..=MAX_COMPOUND_PARTS) => {
                let verdict = self.judge(&text[run.bytes]);
                self.add(Word { verdict, class: WordClass::Compound });
            }
            _ => {}
        }
    }

    fn add(&mut self, Word { verdict, class }: Word) {
        match verdict {
            Verdict::Keep(term) => self.document.terms.push(Occurrence { term, class }),
            Verdict::StopWord(term) => self.document.stopped.push(term),
            Verdict::EndOfSentence => self.end_sentence(),
            Verdict::Drop => {}
        }
    }

    fn end_sentence(&mut self) {
        let end = self.document.terms.len() as u32;
        let figures = std::mem::take(&mut self.figures);
        if end > self.document.sentences.last().map_or(0, |last| last.end) {
            self.document.sentences.push(Sentence { end, figures });
        }
    }

    fn word(&mut self, token: &mut Token) -> Word {
        let id = token.word_id;
        if id.is_unknown() {
            return self.unknown_word(token);
        }
        let key = id.id() << 1 | u32::from(id.is_system());
        if let Some(&word) = self.known.get(&key) {
            return word;
        }
        let surface = token.surface.clone();
        let details: Vec<&str> = token.details_iter().collect();
        let (class, stopped) = self.read_tag(&details);
        let verdict = match details[BASE_FORM_FIELD] {
            _ if stopped => Verdict::Drop,
            base if self.tokenizer.settings.base_form && base != "*" => self.judge(base),
            _ => self.judge(&surface),
        };
        self.known.insert(key, Word { verdict, class });
        Word { verdict, class }
    }

    fn unknown_word(&mut self, token: &mut Token) -> Word {
        let key = token.word_id.id();
        let (class, stopped) = self.unknown_tags.get(&key).copied().unwrap_or_else(|| {
            let tag = self.read_tag(&token.details());
            self.unknown_tags.insert(key, tag);
            tag
        });
        let verdict = if stopped { Verdict::Drop } else { self.judge(&token.surface) };
        Word { verdict, class }
    }

    fn read_tag(&self, details: &[&str]) -> (WordClass, bool) {
        let tag = details[..TAG_FIELDS].join(",");
        let mut stop_pos = self.tokenizer.settings.stop_pos.iter();
        (WordClass::of(details), stop_pos.any(|prefix| tag.starts_with(prefix)))
    }

    fn judge(&mut self, mut term: &str) -> Verdict {
        let Tokenizer { settings, words, .. } = self.tokenizer;
        if settings.require_letter && !words.whole.contains(term) {
            term = term.trim_matches('・');
            // ー alone is a dash, although Unicode calls it a letter.
            if !term.chars().any(|c| c.is_alphabetic() && c != 'ー') {
                let ends_sentence = term.contains(['!', '?']);
                return if ends_sentence { Verdict::EndOfSentence } else { Verdict::Drop };
            }
        }
        let id = self.interner.intern(term);
        let (counts_as, id) = match words.synonyms.get(term) {
            Some(main) if !words.stop.contains(term) => (main.as_str(), self.interner.intern(main)),
            _ => (term, id),
        };
        if words.stop.contains(counts_as) { Verdict::StopWord(id) } else { Verdict::Keep(id) }
    }
}
