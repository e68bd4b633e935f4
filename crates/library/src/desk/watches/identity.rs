//! Which of the watches that the desk knows each one in `desk.toml` is.
//!
//! The file has no numbers, and the user may change a name, the rules, or both at once.

use super::{Rules, Watch};
use crate::fold;
use shiwake_store::KnownWatch;
use std::collections::BTreeSet;

/// What keeping a name is worth, against rules that are all alike at 1. So two watches whose names
/// are swapped keep their marks, and a copy under a new name takes none from its original.
const SAME_NAME: f32 = 0.75;
const LEAST_LIKENESS: f32 = 0.5;

/// What a watch's picks depend on.
pub(super) fn rules_of(watch: &Watch) -> String {
    serde_json::to_string(&Watch { name: String::new(), ..watch.clone() })
        .expect("it is plain data")
}

fn parts(watch: &Watch) -> BTreeSet<String> {
    let words = Rules::new(watch.clone()).map(|rules| rules.wanted_words()).unwrap_or_default();
    words.into_iter().chain(watch.stories.iter().map(|story| format!("#{story}"))).collect()
}

fn likeness(watch: &Watch, known: &KnownWatch) -> f32 {
    let (own, others) =
        (parts(watch), parts(&serde_json::from_str(&known.rules).unwrap_or_default()));
    let (shared, smaller) =
        (own.intersection(&others).count() as f32, own.len().min(others.len()) as f32);
    // Adding words to a watch changes it less than trading them for others does.
    let alike = match own.union(&others).count() {
        0 => {
            if known.is_listed {
                LEAST_LIKENESS
            } else {
                0.0
            }
        }
        all => (shared / all as f32 + shared / smaller.max(1.0)) / 2.0,
    };
    if fold(&watch.name) == fold(&known.name) {
        SAME_NAME + alike
    } else if known.is_listed || alike >= 1.0 {
        alike
    } else {
        0.0
    }
}

/// For each of `listed`, its place in `known`, if it is no new watch.
pub(super) fn matched(listed: &[&Watch], known: &[KnownWatch]) -> Vec<Option<usize>> {
    let is_unchanged = |watch: &Watch, known: &KnownWatch| {
        known.is_listed && known.name == watch.name && known.rules == rules_of(watch)
    };
    let mut places: Vec<Option<usize>> = listed
        .iter()
        .map(|watch| known.iter().position(|known| is_unchanged(watch, known)))
        .collect();
    let mut pairs = Vec::new();
    for (at, watch) in listed.iter().enumerate().filter(|&(at, _)| places[at].is_none()) {
        pairs.extend(
            known.iter().enumerate().map(|(place, known)| (likeness(watch, known), at, place)),
        );
    }
    pairs.retain(|&(likeness, ..)| likeness >= LEAST_LIKENESS);
    pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
    for (_, at, place) in pairs {
        if places[at].is_none() && !places.contains(&Some(place)) {
            places[at] = Some(place);
        }
    }
    places
}
