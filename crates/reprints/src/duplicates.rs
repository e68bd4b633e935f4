//! Near-duplicates, by MinHash for candidates and exact overlap for the verdict.

use crate::Boilerplate;
use crate::fingerprints::{Fingerprints, mix};
use foldhash::{HashMap, HashMapExt};
use rayon::prelude::*;

/// The Jaccard overlap of word pairs from which two articles are one. It allows a new headline
/// and a cut paragraph; follow-ups to a story stay well under it.
const MIN_OVERLAP: f32 = 0.7;

/// Ten bands of three find 98% of the pairs at the limit, and nearly all above it.
const BANDS: usize = 10;
const BAND_WIDTH: usize = 3;
const BINS: usize = BANDS * BAND_WIDTH;

/// Articles remembered per band value. The cap keeps the search linear on formulaic text.
const BUCKET_SIZE: usize = 4;
const EMPTY: u32 = u32::MAX;

type Signature = [u32; BINS];

/// For each article, the first one that it repeats.
pub(crate) fn find(
    prints: &Fingerprints,
    articles: usize,
    boilerplate: &Boilerplate,
) -> Vec<Option<usize>> {
    let shingles = |article| shingles(prints, article, boilerplate);
    let signatures: Vec<Signature> =
        (0..articles).into_par_iter().map(|a| sign(&shingles(a))).collect();
    let shingle_set = |article| {
        let mut set = shingles(article);
        set.sort_unstable();
        set.dedup();
        set
    };

    let mut buckets = HashMap::<u64, [u32; BUCKET_SIZE]>::with_capacity(articles * (BANDS + 1));
    let find_original = |(article, signature): (usize, &Signature)| {
        let keys = band_keys(signature);
        let held = keys.iter().filter_map(|key| buckets.get(key)).flatten();
        let mut candidates: Vec<usize> =
            held.filter(|&&a| a != EMPTY).map(|&a| a as usize).collect();
        candidates.sort_unstable();
        candidates.dedup();
        candidates.retain(|&other| mostly_agree(signature, &signatures[other]));
        if !candidates.is_empty() {
            let own = shingle_set(article);
            let repeats = |&other: &usize| overlap(&own, &shingle_set(other)) >= MIN_OVERLAP;
            if let Some(original) = candidates.into_iter().find(repeats) {
                return Some(original);
            }
        }
        for key in keys {
            let bucket = buckets.entry(key).or_insert([EMPTY; BUCKET_SIZE]);
            if let Some(slot) = bucket.iter_mut().find(|slot| **slot == EMPTY) {
                *slot = article as u32;
            }
        }
        None
    };
    signatures.iter().enumerate().map(find_original).collect()
}

/// Each pair of neighbouring terms, tied to its sentence's figures: two earthquake reports or
/// match results with the same words are still two stories.
fn shingles(prints: &Fingerprints, article: usize, boilerplate: &Boilerplate) -> Vec<u64> {
    let kept = boilerplate.kept(&prints.sentences[article]);
    let document = &prints.documents[article];
    let mut shingles = Vec::with_capacity(document.terms.len());
    for ((sentence, words), _) in document.split().zip(kept).filter(|&(_, keep)| keep) {
        let mut previous = 0;
        shingles.extend(words.iter().map(|word| {
            let term = prints.terms[word.term().index()];
            mix(std::mem::replace(&mut previous, term) ^ u64::from(sentence.figures), term)
        }));
    }
    shingles
}

/// One-permutation MinHash: a shingle's high half picks a bin, and each bin keeps its least.
fn sign(shingles: &[u64]) -> Signature {
    let mut signature = [EMPTY; BINS];
    for &shingle in shingles {
        let bin = &mut signature[(((shingle >> 32) * BINS as u64) >> 32) as usize];
        *bin = (shingle as u32).min(*bin);
    }
    signature
}

/// The bands, and the whole signature so that an exact copy is found past any full bucket.
fn band_keys(signature: &Signature) -> Vec<u64> {
    let bands = (1..).zip(signature.chunks(BAND_WIDTH).chain([signature.as_slice()]));
    let filled = bands.filter(|(_, band)| band.iter().any(|&bin| bin != EMPTY));
    filled
        .map(|(number, band)| band.iter().fold(number, |key, &bin| mix(key, bin.into())))
        .collect()
}

fn mostly_agree(a: &Signature, b: &Signature) -> bool {
    let filled = || a.iter().zip(b).filter(|&(&a, &b)| a != EMPTY || b != EMPTY);
    2 * filled().filter(|(a, b)| a == b).count() >= filled().count()
}

fn overlap(a: &[u64], b: &[u64]) -> f32 {
    let shared = a.iter().filter(|shingle| b.binary_search(shingle).is_ok()).count();
    shared as f32 / (a.len() + b.len() - shared) as f32
}
