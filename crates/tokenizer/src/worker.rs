//! One thread's way from texts to documents.

use crate::lexicon::Interner;
use crate::pieces::Piece;
use crate::sentence::{OpenSentence, digest};
use crate::words::{Ruling, Word, Words};
use crate::{Compounds, Document, Error, Occurrence, Tokenizer, WordClass};
use foldhash::HashMap;
use lindera::{token::Token, worker::SegmentWorker};
use std::ops::Range;
use xxhash_rust::xxh3::xxh3_64;

/// Longer runs of nouns are lists and not words, where their parts are terms anyway.
const MAX_COMPOUND_PARTS: usize = 5;

/// A piece that was read before. It is small, since waiting for memory is most of a lookup.
#[derive(Clone, Copy)]
struct Seen {
    /// Where its terms start among the remembered ones, and in the low byte how many they are.
    place: u32,
    figures: u32,
}

/// As many as [`Seen::place`] can reach.
const MAX_REMEMBERED_TERMS: usize = 1 << 24;

pub(crate) struct Worker<'t> {
    tokenizer: &'t Tokenizer,
    segmenter: SegmentWorker,
    builder: Builder<'t>,
    done: Vec<Document>,
    /// By a 64-bit hash of the piece. In real news, half of the text is found here.
    seen: HashMap<u64, Seen>,
    remembered: Vec<Occurrence>,
    /// A piece with the words around it.
    framed: String,
}

impl<'t> Worker<'t> {
    pub(crate) fn new(tokenizer: &'t Tokenizer) -> Self {
        let builder = Builder {
            mode: tokenizer.settings.compounds,
            joins_strays: tokenizer.settings.current_words,
            words: Words::new(tokenizer),
            buffer: Vec::new(),
            document: Document::default(),
        };
        let segmenter = tokenizer.segmenter.new_worker();
        Self {
            tokenizer,
            segmenter,
            builder,
            done: Vec::new(),
            seen: HashMap::default(),
            remembered: Vec::new(),
            framed: String::new(),
        }
    }

    pub(crate) fn read(&mut self, text: &str) -> Result<(), Error> {
        let mut sentence = OpenSentence::default();
        self.tokenizer.splitter.split(
            &self.tokenizer.settings.normalize(text),
            |clause, ending| {
                if !clause.is_empty() {
                    let mut figures = 0;
                    self.tokenizer.splitter.for_each_piece(clause, |piece| {
                        self.add_piece(piece).map(|own| figures = digest(figures, own))
                    })?;
                    sentence.add_clause(xxh3_64(clause.as_bytes()), figures);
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

    /// Adds a piece's terms, and gives a digest of its numerals and negations.
    fn add_piece(&mut self, piece: Piece) -> Result<u32, Error> {
        let (key, Document { terms, stopped, .. }) = (piece.key(), &mut self.builder.document);
        if let Some(&Seen { place, figures }) = self.seen.get(&key) {
            terms.extend(self.remembered[place as usize >> 8..].iter().take(place as u8 as usize));
            return Ok(figures);
        }
        let (start, stopped) = (terms.len(), stopped.len());
        self.framed.clear();
        self.framed.extend([piece.before, piece.text, piece.after]);
        let mut tokens = self.segmenter.segment(&self.framed)?;
        let own = piece.before.len()..piece.before.len() + piece.text.len();
        tokens.retain(|token| token.byte_end > own.start && token.byte_start < own.end);
        if tokens.iter().any(|token| token.byte_start < own.start || token.byte_end > own.end) {
            return self.add_piece(Piece { text: piece.text, ..Piece::default() });
        }
        let figures = self.builder.add_tokens(&self.framed, &mut tokens);
        let Document { terms, stopped: now_stopped, .. } = &self.builder.document;
        if let Ok(count) = u8::try_from(terms.len() - start)
            && now_stopped.len() == stopped
            && self.remembered.len() < MAX_REMEMBERED_TERMS
        {
            self.seen.insert(
                key,
                Seen { place: (self.remembered.len() as u32) << 8 | u32::from(count), figures },
            );
            self.remembered.extend(&terms[start..]);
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
    joins_strays: bool,
    words: Words<'t>,
    buffer: Vec<Word>,
    document: Document,
}

impl Builder<'_> {
    fn add_tokens(&mut self, text: &str, tokens: &mut Vec<Token>) -> u32 {
        let (mut run, mut figures) = (None::<Run>, 0);
        let mut words = std::mem::take(&mut self.buffer);
        self.words.read(tokens, &mut words);
        if self.joins_strays {
            self.join_strays(text, tokens, &mut words);
        }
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

    /// Makes one noun of a run of katakana that was cut so as to leave a letter astray.
    fn join_strays(&mut self, text: &str, tokens: &mut Vec<Token>, words: &mut Vec<Word>) {
        let is_letter = |c: char| matches!(c, 'ァ'..='ヺ' | 'ー');
        let is_katakana = |token: &Token| token.surface.chars().all(is_letter);
        let is_stray = |token: &Token| {
            token.surface.len() == 'ア'.len_utf8()
                || token.surface.starts_with(|c| "ァィゥェォッャュョンー".contains(c))
        };
        let mut start = 0;
        while start + 1 < tokens.len() {
            let end = start + tokens[start..].iter().take_while(|token| is_katakana(token)).count();
            let has_own_word = || {
                tokens[start..end]
                    .iter()
                    .any(|token| !token.word_id.is_system() && !token.word_id.is_unknown())
            };
            if end > start + 1 && tokens[start..end].iter().any(is_stray) && !has_own_word() {
                tokens[start].byte_end = tokens[end - 1].byte_end;
                words[start] = Word {
                    ruling: self
                        .words
                        .judge(&text[tokens[start].byte_start..tokens[start].byte_end]),
                    class: WordClass::Noun,
                };
                tokens.drain(start + 1..end);
                words.drain(start + 1..end);
                start += 1;
            } else {
                start = end + 1;
            }
        }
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
