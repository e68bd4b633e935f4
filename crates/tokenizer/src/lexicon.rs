//! Strings as small numbers.

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::hash::BuildHasher;

/// A term's place in a [`Lexicon`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TermId(pub u32);

impl TermId {
    /// The id as an index.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Distinct strings, sorted by code point, so that ids never depend on thread timing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lexicon {
    text: String,
    ends: Vec<u32>,
    /// For each term that was written in other ways, its spellings, the commonest first.
    pub(crate) spellings: BTreeMap<TermId, Vec<TermId>>,
}

impl Lexicon {
    /// The distinct ones of `terms`.
    pub fn of_terms<'t>(terms: impl Iterator<Item = &'t str>) -> Self {
        let mut lexicon = Self::default();
        let mut distinct = Vec::from_iter(terms.collect::<foldhash::HashSet<_>>());
        distinct.sort_unstable();
        for term in distinct {
            lexicon.push(term);
        }
        lexicon
    }

    /// The terms end to end, and where each ends.
    pub fn parts(&self) -> (&str, &[u32]) {
        (&self.text, &self.ends)
    }

    /// The reverse of [`Self::parts`], if these are such.
    pub fn from_parts(text: String, ends: Vec<u32>) -> Option<Self> {
        let is_cut =
            ends.is_sorted() && ends.iter().all(|&end| text.is_char_boundary(end as usize));
        is_cut.then_some(Self { text, ends, spellings: BTreeMap::new() })
    }

    /// The number of terms.
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there is no term.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The term that `id` stands for.
    #[inline]
    pub fn get(&self, id: TermId) -> &str {
        &self.text[self.range(id)]
    }

    /// Every way that the texts spell a term, the commonest first.
    pub fn spellings(&self, id: TermId) -> impl Iterator<Item = &str> {
        let others = self.spellings.get(&id);
        others
            .into_iter()
            .flatten()
            .copied()
            .chain(others.is_none().then_some(id))
            .map(|id| self.get(id))
    }

    /// The term as the texts mostly spell it.
    pub fn shown(&self, id: TermId) -> &str {
        self.spellings(id).next().unwrap_or_default()
    }

    #[inline]
    fn range(&self, id: TermId) -> std::ops::Range<usize> {
        id.index().checked_sub(1).map_or(0, |i| self.ends[i]) as usize
            ..self.ends[id.index()] as usize
    }

    /// As [`Self::get`], without the checks that the ends fall between characters.
    #[inline]
    pub fn bytes(&self, id: TermId) -> &[u8] {
        &self.text.as_bytes()[self.range(id)]
    }

    /// The id of `term`.
    pub fn find(&self, term: &str) -> Option<TermId> {
        let mut range = 0..self.len() as u32;
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            match self.bytes(TermId(middle)).cmp(term.as_bytes()) {
                std::cmp::Ordering::Less => range.start = middle + 1,
                std::cmp::Ordering::Equal => return Some(TermId(middle)),
                std::cmp::Ordering::Greater => range.end = middle,
            }
        }
        None
    }

    /// Every id, in order.
    pub fn ids(&self) -> impl Iterator<Item = TermId> + use<> {
        (0..self.len() as u32).map(TermId)
    }

    /// The terms at `ids`, which ascend.
    pub fn select(&self, ids: &[TermId]) -> Self {
        debug_assert!(ids.is_sorted());
        let mut selected = Self::default();
        for &id in ids {
            selected.push(self.get(id));
        }
        selected
    }

    fn push(&mut self, term: &str) -> TermId {
        self.text.push_str(term);
        self.ends.push(self.text.len() as u32);
        TermId(self.ends.len() as u32 - 1)
    }
}

/// One thread's strings, numbered as it meets them.
#[derive(Default)]
pub(crate) struct Interner {
    unsorted: Lexicon,
    table: HashTable<(u32, TermId)>,
    hasher: RandomState,
}

impl Interner {
    pub(crate) fn strings(&self) -> impl Iterator<Item = (TermId, &str)> {
        self.unsorted.ids().map(|id| (id, self.unsorted.get(id)))
    }

    pub(crate) fn intern(&mut self, term: &str) -> TermId {
        // The table keeps half of each hash, so that growing it reads no string.
        let widen = |half: u32| u64::from(half) * 0x1_0000_0001;
        let hash = self.hasher.hash_one(term) as u32;
        let same = |&(other, id): &(u32, TermId)| {
            other == hash && self.unsorted.bytes(id) == term.as_bytes()
        };
        let entry = self.table.entry(widen(hash), same, |&(h, _)| widen(h));
        let entry = entry.or_insert_with(|| (hash, self.unsorted.push(term)));
        entry.get().1
    }

    /// One sorted lexicon, and for each interner the new id of each of its strings.
    pub(crate) fn merge(interners: &[Self]) -> (Lexicon, Vec<Vec<TermId>>) {
        let text = |part: u32, id| interners[part as usize].unsorted.get(id);
        let mut entries = Vec::with_capacity(interners.iter().map(|i| i.unsorted.len()).sum());
        for (part, interner) in (0..).zip(interners) {
            let ids = interner.unsorted.ids();
            entries.extend(ids.map(|id| (sort_key(text(part, id)), part, id)));
        }
        entries.par_sort_unstable_by(|a, b| {
            let by_text = || text(a.1, a.2).cmp(text(b.1, b.2));
            a.0.cmp(&b.0).then_with(by_text)
        });

        let mut lexicon = Lexicon::default();
        let blank = |interner: &Self| vec![TermId(0); interner.unsorted.len()];
        let mut new_ids: Vec<_> = interners.iter().map(blank).collect();
        let mut last = None;
        for (_, part, id) in entries {
            let term = text(part, id);
            if last.replace(term) != Some(term) {
                lexicon.push(term);
            }
            new_ids[part as usize][id.index()] = TermId(lexicon.len() as u32 - 1);
        }
        (lexicon, new_ids)
    }
}

/// The first bytes as numbers, which settle most comparisons without a look at the strings.
fn sort_key(term: &str) -> (u64, u64) {
    let mut bytes = [0; 16];
    let length = term.len().min(bytes.len());
    bytes[..length].copy_from_slice(&term.as_bytes()[..length]);
    let key = u128::from_be_bytes(bytes);
    ((key >> 64) as u64, key as u64)
}
