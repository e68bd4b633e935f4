//! One term for the spellings of one word. `tools/current_words.py` makes the table.

use crate::lexicon::Interner;
use crate::{Document, Lexicon, TermId};
use foldhash::HashMap;
use std::sync::LazyLock;

static MAIN_SPELLINGS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    let mut table = HashMap::with_capacity_and_hasher(1 << 15, Default::default());
    table.extend(entries());
    table
});

/// Each variant with its main spelling. No variant is also the name of a person, a place or a firm.
fn entries() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("../assets/variants.tsv").lines().filter_map(|line| line.split_once('\t'))
}

/// The spelling that stands for `word`, if that is another.
pub(crate) fn main_spelling(word: &str) -> Option<&'static str> {
    MAIN_SPELLINGS.get(word).copied()
}

/// The spellings that `term` stands for, beside itself.
pub(crate) fn other_spellings(term: &str) -> &'static [&'static str] {
    static VARIANTS: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
        let mut table = HashMap::<_, Vec<_>>::default();
        entries().for_each(|(variant, main)| table.entry(main).or_default().push(variant));
        table
    });
    VARIANTS.get(term).map_or(&[], Vec::as_slice)
}

/// Each variant among a thread's strings with its main spelling, which this adds to them.
pub(crate) fn find(interner: &mut Interner) -> Vec<[TermId; 2]> {
    let found: Vec<_> =
        interner.strings().filter_map(|(id, word)| Some((id, main_spelling(word)?))).collect();
    found.into_iter().map(|(variant, main)| [variant, interner.intern(main)]).collect()
}

/// Puts the main spelling in place of each variant, and has the lexicon keep how it was written.
pub(crate) fn unify(
    pairs: impl Iterator<Item = [TermId; 2]>,
    lexicon: &mut Lexicon,
    documents: &mut [Document],
) {
    let (mut mains, mut uses) = (vec![None; lexicon.len()], HashMap::<[TermId; 2], u32>::default());
    for [variant, main] in pairs {
        (mains[variant.index()], mains[main.index()]) = (Some(main), Some(main));
    }
    for word in documents.iter_mut().flat_map(|document| &mut document.terms) {
        if let Some(main) = mains[word.term().index()] {
            *uses.entry([main, word.term()]).or_default() += 1;
            *word = crate::Occurrence::new(main, word.class());
        }
    }
    let mut uses: Vec<_> = uses.into_iter().collect();
    uses.sort_unstable_by_key(|&([main, spelling], count)| {
        (main, std::cmp::Reverse(count), spelling)
    });
    let groups = uses.chunk_by(|a, b| a.0[0] == b.0[0]);
    lexicon.spellings = groups
        .map(|group| (group[0].0[0], group.iter().map(|([_, spelling], _)| *spelling).collect()))
        .collect();
}
