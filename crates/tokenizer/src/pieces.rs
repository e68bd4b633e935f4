//! Cuts a clause where a noun meets a particle and no word of the dictionary spans the two.
//!
//! The pieces repeat far more often than whole clauses do, so lindera sees half as much text.
//! Cutting at every change of script would save more, and change 3% of the terms.

use foldhash::HashSet;
use std::sync::LazyLock;
use xxhash_rust::xxh3::xxh3_64;

include!("pieces/letters.rs");

/// A piece of a clause, with words that stand for what is around it, so that lindera reads it as
/// it would in its clause.
#[derive(Clone, Copy, Default)]
pub(crate) struct Piece<'c> {
    pub before: &'static str,
    pub text: &'c str,
    pub after: &'static str,
}

/// These have few entries in the dictionary, and so cost little.
const NOUN_BEFORE: &str = "検討";
const NOUN_AFTER: &str = "皿";
const PARTICLE: &str = "を";

impl Piece<'_> {
    pub fn key(self) -> u64 {
        let after = self.after.as_bytes().first().copied().unwrap_or(0);
        xxh3_64(self.text.as_bytes()) ^ (self.before.len() as u64) << 8 ^ u64::from(after)
    }
}

/// Three letters that some word has around a change of script, where `*` is the word's start or end.
static SPANNED: LazyLock<HashSet<u64>> = LazyLock::new(|| {
    let letters: Vec<char> =
        include_str!(concat!(env!("OUT_DIR"), "/spanned.txt")).chars().collect();
    letters.as_chunks().0.iter().copied().map(key).collect()
});

fn key(letters: [char; 3]) -> u64 {
    letters.into_iter().fold(0, |key, letter| key << 21 | u64::from(letter))
}

pub(crate) fn may_be_cut(word: &str) -> bool {
    word.contains(is_hiragana)
}

/// Calls `visit` with each piece of `clause`.
pub(crate) fn for_each<E>(
    clause: &str,
    mut visit: impl FnMut(Piece) -> Result<(), E>,
) -> Result<(), E> {
    let is_free = |one, other| !SPANNED.contains(&key(one)) && !SPANNED.contains(&key(other));
    let (mut start, mut before, [mut second, mut last]) =
        (0, if clause.chars().take(2).any(is_hiragana) { "" } else { PARTICLE }, ['ー'; 2]);
    let mut letters = clause.char_indices().peekable();
    // A lone kanji may be a verb, as in 見に行く, so a noun takes two letters.
    let mut noun_letters = 0;
    while let Some((at, letter)) = letters.next() {
        let next = letters.peek().map_or('あ', |&(_, next)| next);
        let (is_kana, was_kana) = (is_hiragana(letter), is_hiragana(last));
        let ends_noun = is_kana
            && noun_letters > 1
            && opens_tail(letter, next)
            && is_free([last, letter, next], [last, letter, '*']);
        let opens_noun = was_kana
            && !is_kana
            && !is_hiragana(next)
            && ends_tail(last)
            && is_free([second, last, letter], ['*', last, letter]);
        if ends_noun || opens_noun {
            visit(Piece {
                before,
                text: &clause[start..at],
                after: if ends_noun { PARTICLE } else { NOUN_AFTER },
            })?;
            (start, before) = (at, if ends_noun { NOUN_BEFORE } else { PARTICLE });
        }
        (second, last, noun_letters) = (last, letter, if is_kana { 0 } else { noun_letters + 1 });
    }
    visit(Piece {
        before,
        text: &clause[start..],
        after: if noun_letters > 1 { PARTICLE } else { "" },
    })
}
