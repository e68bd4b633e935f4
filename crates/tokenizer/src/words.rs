//! What the filters make of each token.

use crate::dictionary::TAG_FIELDS;
use crate::lexicon::Interner;
use crate::{Compounds, Occurrence, TermId, Tokenizer, WordClass};
use foldhash::quality::RandomState;
use lindera::token::Token;
use std::collections::HashMap;
use std::hash::BuildHasher;

#[derive(Clone, Copy)]
pub(crate) enum Ruling {
    Keep(TermId),
    StopWord(TermId),
    Drop,
}

#[derive(Clone, Copy)]
pub(crate) struct Word {
    pub(crate) ruling: Ruling,
    pub(crate) class: WordClass,
}

/// One thread's decisions.
pub(crate) struct Words<'t> {
    tokenizer: &'t Tokenizer,
    pub(crate) interner: Interner,
    /// By word id, since reading an entry's details costs a third of the speed. Four bytes each
    /// keep the table in cache, so the rare stop word of the user's is looked up every time.
    known: Vec<Option<Occurrence>>,
    cached: Vec<Option<Occurrence>>,
    /// Whether a tag is stopped, by its hash.
    tags: HashMap<u64, bool, RandomState>,
}

/// In `known`, a word that is dropped.
const DROPPED: TermId = Occurrence::LAST_TERM;

impl<'t> Words<'t> {
    pub(crate) fn new(tokenizer: &'t Tokenizer) -> Self {
        let known = vec![None; tokenizer.segmenter.dictionary.prefix_dictionary.word_count()];
        Self {
            tokenizer,
            interner: Interner::default(),
            known,
            cached: Vec::new(),
            tags: HashMap::default(),
        }
    }

    /// The word for each token.
    pub(crate) fn read(&mut self, tokens: &mut [Token], words: &mut Vec<Word>) {
        // All at once, so that the cache misses overlap.
        let mut cached = std::mem::take(&mut self.cached);
        cached.extend(tokens.iter().map(|token| self.slot(token).and_then(|slot| *slot)));
        words.clear();
        words.extend(tokens.iter_mut().zip(cached.drain(..)).map(|(token, cached)| match cached {
            Some(word) if word.term() == DROPPED => {
                Word { ruling: Ruling::Drop, class: word.class() }
            }
            Some(word) => Word { ruling: Ruling::Keep(word.term()), class: word.class() },
            None => self.learn(token),
        }));
        self.cached = cached;
    }

    fn slot(&mut self, token: &Token) -> Option<&mut Option<Occurrence>> {
        self.known.get_mut(token.word_id.id() as usize).filter(|_| token.word_id.is_system())
    }

    fn learn(&mut self, token: &mut Token) -> Word {
        let word = self.look_up(token);
        let term = match word.ruling {
            Ruling::Keep(term) => Some(term),
            Ruling::Drop => Some(DROPPED),
            Ruling::StopWord(_) => None,
        };
        if let Some(slot) = self.slot(token) {
            *slot = term.map(|term| Occurrence::new(term, word.class));
        }
        word
    }

    fn look_up(&mut self, token: &mut Token) -> Word {
        let settings = &self.tokenizer.settings;
        let (surface, is_unknown) = (token.surface.clone(), token.word_id.is_unknown());
        let mut fields = token.details_iter();
        let mut tag: [&str; TAG_FIELDS] = std::array::from_fn(|_| fields.next().unwrap_or("*"));
        // IPADIC takes some foreign words for interjections, and rare kanji such as 𠮷 for symbols.
        // The classic recipe keeps those guesses.
        let is_misread =
            is_unknown && matches!(tag[0], "感動詞" | "記号") && surface.chars().any(is_letter);
        if is_misread && settings.compounds != Compounds::Join {
            tag = ["名詞", "一般", "*", "*"];
        }
        let is_stopped =
            || settings.stop_pos.iter().any(|prefix| tag.join(",").starts_with(prefix));
        let ruling = match fields.next() {
            _ if *self.tags.entry(self.tags.hasher().hash_one(tag)).or_insert_with(is_stopped) => {
                Ruling::Drop
            }
            Some(base) if settings.base_form && base != "*" => self.judge(base),
            _ => self.judge(&surface),
        };
        Word { ruling, class: WordClass::of(&tag) }
    }

    pub(crate) fn judge(&mut self, mut term: &str) -> Ruling {
        let Tokenizer { settings, words, .. } = self.tokenizer;
        if settings.require_letter && !words.whole.contains(term) {
            term = term.trim_matches('・');
            if !term.chars().any(is_letter) {
                return Ruling::Drop;
            }
        }
        let id = self.interner.intern(term);
        let (counts_as, id) = match words.synonym(term, settings) {
            Some(main) if !words.stops(term, settings) => {
                (main.as_str(), self.interner.intern(main))
            }
            _ => (term, id),
        };
        if words.stops(counts_as, settings) { Ruling::StopWord(id) } else { Ruling::Keep(id) }
    }
}

/// ー alone is a dash, although Unicode calls it a letter.
fn is_letter(c: char) -> bool {
    matches!(c, 'ぁ'..='ゖ' | 'ァ'..='ヺ' | '一'..='\u{9FFF}') || (c.is_alphabetic() && c != 'ー')
}
