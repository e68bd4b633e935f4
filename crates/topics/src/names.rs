//! Short names from keywords.

use std::collections::HashSet;

const WORDS: usize = 3;

fn join(words: &[impl AsRef<str>], count: usize) -> String {
    let words: Vec<&str> = words.iter().take(count).map(AsRef::as_ref).collect();
    let separator = if words.iter().any(|word| word.contains('・')) { "／" } else { "・" };
    if words.is_empty() { "その他".to_owned() } else { words.join(separator) }
}

/// The first few keywords.
pub fn name(keywords: &[impl AsRef<str>]) -> String {
    join(keywords, WORDS)
}

/// A name for each cluster, no two alike. A cluster with a `given` name keeps it.
pub fn unique_names(keywords: &[Vec<String>], given: &[Option<String>]) -> Vec<String> {
    // The same words in another order are the same name to a reader.
    let key = |name: &str| {
        let mut words: Vec<String> = name.split(['・', '／']).map(String::from).collect();
        words.sort_unstable();
        words
    };
    let mut taken: HashSet<_> = given.iter().flatten().map(|name| key(name)).collect();
    let choose = |(keywords, given): (&Vec<String>, &Option<String>)| {
        let longer = (WORDS..=keywords.len().max(WORDS)).map(|count| join(keywords, count));
        let numbered = (2..).map(|number| format!("{} ({number})", name(keywords)));
        let mut candidates = longer.chain(numbered);
        given
            .clone()
            .or_else(|| candidates.find(|name| taken.insert(key(name))))
            .unwrap_or_default()
    };
    keywords.iter().zip(given).map(choose).collect()
}
