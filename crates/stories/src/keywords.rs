//! A story's weightiest nouns.

use crate::Words;
use crate::profile::Profile;
use crate::sketch::term;

const KEYWORDS: usize = 5;
/// How many of its keywords a story keeps while it has not doubled.
const LASTING: usize = 3;

/// Whether `part` is a word of `whole`. One that ends inside a run of katakana, as インド does in
/// インドネシア, or leaves a lone letter before it, as 京都 does in 東京都, is not.
fn repeats(whole: &str, part: &str) -> bool {
    let is_katakana = |c: char| ('ァ'..='ー').contains(&c);
    whole.split_once(part).is_some_and(|(before, after)| {
        before.chars().count() != 1
            && !(part.ends_with(is_katakana) && after.starts_with(is_katakana))
    })
}

/// Chooses among the features that `words` can spell, and the `earlier` keywords. Unless the story
/// is `mostly_new`, a few more articles do not replace what many have said.
pub(crate) fn choose(
    profile: &Profile,
    words: &Words,
    earlier: &[String],
    mostly_new: bool,
) -> Vec<String> {
    let mut features = profile.features.clone();
    features.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
    let spelled = features.iter().filter_map(|(feature, _)| Some(&**words.get(&term(*feature))?));
    let (first, last) = earlier.split_at(if mostly_new { 0 } else { earlier.len().min(LASTING) });
    let (first, last) = (first.iter().map(String::as_str), last.iter().map(String::as_str));

    let (mut keywords, mut lowered) = (Vec::new(), Vec::<String>::new());
    for word in first.chain(spelled).chain(last) {
        let lower = word.to_ascii_lowercase();
        if !lowered.iter().any(|other| repeats(other, &lower) || repeats(&lower, other)) {
            keywords.push(word.to_owned());
            lowered.push(lower);
        }
        if keywords.len() == KEYWORDS {
            break;
        }
    }
    keywords
}
