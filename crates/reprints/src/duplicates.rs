//! Whether one article repeats another. Users delete what is marked, so doubt means no.
//!
//! A reprint cuts sentences, adds a credit, or gets a new headline. A template puts other names and
//! figures in the same places. So two articles are one if most of their sentences are the same to
//! the letter, and where they differ, only one of them has something to say.

use crate::print::{Line, Print};

/// The share of all their terms that must lie in sentences that both have.
const MIN_OVERLAP: f32 = 0.7;
/// With fewer terms in common, one more sentence may be the very news.
const MIN_SHARED_TERMS: usize = 20;
/// A shorter closing line could be a slot of a template, unless the article is twice that long.
const MIN_FOOTER_TERMS: usize = 8;

pub(crate) fn is_reprint(a: &Print, b: &Print) -> bool {
    if a.subject != b.subject {
        return false;
    }
    if a.digests().eq(b.digests()) {
        return true;
    }
    let ((shared, gaps_a), (_, gaps_b)) = (gaps(a, b), gaps(b, a));
    let own = |print: &Print| weight(print.lines.iter().filter(|line| !line.is_boilerplate));
    let is_same_but_for_footers = shared > 0 && shared == own(a) && shared == own(b);
    let overlap = shared as f32 / (own(a) + own(b)).saturating_sub(shared).max(1) as f32;
    if !is_same_but_for_footers && (shared < MIN_SHARED_TERMS || overlap < MIN_OVERLAP) {
        return false;
    }
    let is_excused = |(one, other): (&Gap, &Gap)| {
        let is_varied = |part: fn(&&Line) -> bool| {
            one.lines
                .iter()
                .filter(part)
                .any(|x| other.lines.iter().filter(part).any(|y| x.resembles(y)))
        };
        if one.after.is_none() {
            let is_headline = |gap: &Gap| gap.lines.iter().all(|line| line.is_headline);
            return (is_headline(one) || is_headline(other))
                && !is_varied(|line| !line.is_headline)
                && !headlines_conflict(a, b);
        }
        let is_credit = |gap: &Gap| {
            gap.lines.iter().all(|line| line.is_boilerplate || line.is_aside)
                && (shared >= 2 * MIN_SHARED_TERMS || weight(gap.lines.iter()) >= MIN_FOOTER_TERMS)
        };
        let is_long = shared >= 2 * MIN_SHARED_TERMS;
        one.is_last
            && other.is_last
            && (is_credit(one) || is_credit(other))
            && (is_long || !is_varied(|_| true))
            && !is_varied(|line| !line.is_aside && !line.is_boilerplate)
    };
    gaps_a.iter().all(|one| {
        gaps_b.iter().filter(|other| other.after == one.after).all(|other| is_excused((one, other)))
    })
}

/// Sentences that the other article lacks.
struct Gap<'p> {
    /// The shared sentence before them.
    after: Option<u32>,
    lines: &'p [Line],
    is_last: bool,
}

/// The terms of `print` in sentences that `other` has too, and the gaps between those.
fn gaps<'p>(print: &'p Print, other: &Print) -> (usize, Vec<Gap<'p>>) {
    let mut digests: Vec<u32> = other.digests().collect();
    digests.sort_unstable();
    let is_shared = |line: &Line| digests.binary_search(&line.digest).is_ok();
    let (mut shared, mut gaps, mut after, mut seen) = (0, Vec::new(), None, 0);
    for lines in print.lines.chunk_by(|a, b| is_shared(a) == is_shared(b)) {
        seen += lines.len();
        if is_shared(&lines[0]) {
            shared += weight(lines.iter().filter(|line| !line.is_boilerplate));
            after = lines.last().map(|line| line.digest);
        } else {
            gaps.push(Gap { after, lines, is_last: seen == print.lines.len() });
        }
    }
    (shared, gaps)
}

fn weight<'l>(lines: impl Iterator<Item = &'l Line>) -> usize {
    lines.map(|line| usize::from(line.terms)).sum()
}

/// Whether two headlines are one form with other facts in it, or name other people and places.
fn headlines_conflict(a: &Print, b: &Print) -> bool {
    let (one, other) = (&a.opening[..a.headline_terms], &b.opening[..b.headline_terms]);
    if one.len().min(other.len()) < 2 {
        return one.is_empty()
            || other.is_empty()
            || (!a.names.is_empty() && !b.names.is_empty() && one != other);
    }
    let lacking =
        |terms: &[u16], among: &[u16]| terms.iter().filter(|term| !among.contains(term)).count();
    let (only_one, only_other) = (lacking(one, other), lacking(other, one));
    let is_one_form = 3 * (only_one + only_other) <= 2 * (one.len() + other.len());
    let has_other_figures = a.headline_figures != b.headline_figures
        && a.headline_figures != 0
        && b.headline_figures != 0;
    is_one_form && (has_other_figures || (only_one > 0) == (only_other > 0) && one != other)
        || lacking(&a.names, &b.opening) > 0 && lacking(&b.names, &a.opening) > 0
}
