//! Cuts text into the pieces that lindera sees.
//!
//! Where a symbol can never be part of a term, text is cut at every symbol. lindera then skips
//! the symbols, and short pieces repeat often enough to be worth remembering.

use crate::normalize::is_kana_or_kanji;
use crate::pieces::Piece;
use crate::{Compounds, Settings, pieces};
use regex::Regex;

/// Text with no break for this long is cut anyway, which bounds the memory for its tokens.
const MAX_CLAUSE_BYTES: usize = 16 << 10;

pub(crate) struct Splitter {
    at_symbols: bool,
    /// The user's words that have a symbol or a space in them.
    unbreakable: Option<Regex>,
    has_pieces: bool,
    /// The user's words that cutting a clause into pieces could break.
    uncut: Option<Regex>,
}

#[inline]
fn is_word_char(c: char) -> bool {
    is_kana_or_kanji(c) || (!matches!(c, '、' | '。' | '〈'..='】') && c.is_alphanumeric())
}

impl Splitter {
    pub(crate) fn new(settings: &Settings, whole_words: &[&str]) -> Result<Self, regex::Error> {
        let any_of = |is_wanted: fn(&str) -> bool| {
            let mut words: Vec<&str> =
                whole_words.iter().copied().filter(|word| is_wanted(word)).collect();
            words.sort_by_key(|word| std::cmp::Reverse(word.len()));
            let pattern = words.into_iter().map(regex::escape).collect::<Vec<_>>().join("|");
            (!pattern.is_empty()).then(|| Regex::new(&pattern)).transpose()
        };
        let at_symbols = settings.require_letter && settings.compounds != Compounds::Join;
        Ok(Self {
            at_symbols,
            unbreakable: any_of(|word| !word.chars().all(is_word_char))?,
            has_pieces: at_symbols && settings.current_words,
            uncut: any_of(pieces::may_be_cut)?,
        })
    }

    /// Calls `visit` with each piece of a clause.
    pub(crate) fn for_each_piece<E>(
        &self,
        clause: &str,
        mut visit: impl FnMut(Piece) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.has_pieces && !self.uncut.as_ref().is_some_and(|words| words.is_match(clause)) {
            pieces::for_each(clause, visit)
        } else {
            visit(Piece { text: clause, ..Piece::default() })
        }
    }

    /// Calls `visit` with each clause, which may be empty, and the character that ends it.
    pub(crate) fn split<E>(
        &self,
        text: &str,
        mut visit: impl FnMut(&str, char) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut words = self.unbreakable.iter().flat_map(|words| words.find_iter(text)).peekable();
        let mut start = 0;
        for (at, c) in text.char_indices() {
            let is_break = if self.at_symbols {
                !is_word_char(c)
            } else {
                c == '\n' || (c == '。' && at - start > MAX_CLAUSE_BYTES / 2)
            };
            if is_break {
                while words.next_if(|word| word.end() <= at).is_some() {}
                if words.peek().is_none_or(|word| word.start() > at) {
                    let next = at + c.len_utf8();
                    let end = if self.at_symbols { at } else { next };
                    visit(text[start..end].trim(), c)?;
                    start = next;
                }
            } else if at - start > MAX_CLAUSE_BYTES {
                visit(&text[start..at], ' ')?;
                start = at;
            }
        }
        visit(text[start..].trim(), '\n')
    }
}
