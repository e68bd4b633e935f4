//! Whether a text file is one article or many, and where they start.
//!
//! An ordinary article may have rules, subheads and dates in it. It is many only where a date, an
//! address or a label opens every part in the same way.

use super::line::{Kind, Line};
use crate::columns::names::Role;

/// This many parts with a headline each, and nothing else to go by, are too many for subheads.
const MIN_DOUBTFUL_PARTS: usize = 4;
/// The same for one of many files, which are seldom anything but articles.
const MIN_DOUBTFUL_PARTS_AMONG_MANY: usize = 12;
/// A shorter heading is a subhead, such as 続報.
const MIN_HEADLINE_CHARS: usize = 6;
/// An article's date stands within this many lines of its start.
const DATE_LINES: usize = 3;

pub(super) enum Layout {
    One,
    /// The index of each article's first line.
    Many(Vec<usize>),
    /// So many articles seem to be there, the second on this line.
    Unclear {
        count: usize,
        line: u64,
    },
}

pub(super) fn find(lines: &[Line], is_among_many: bool) -> Layout {
    let least = if is_among_many { MIN_DOUBTFUL_PARTS_AMONG_MANY } else { MIN_DOUBTFUL_PARTS };
    (by_labels(lines).or_else(|| by_addresses(lines)).or_else(|| by_lengths(lines)))
        .map(Layout::Many)
        .or_else(|| by_datelines(lines))
        .or_else(|| by_rules(lines, least))
        .or_else(|| by_bare_dates(lines, least))
        .unwrap_or(Layout::One)
}

fn indices(lines: &[Line], kind: Kind) -> Vec<usize> {
    (0..lines.len()).filter(|&at| lines[at].kind == kind).collect()
}

fn kind_at(lines: &[Line], at: usize) -> Option<Kind> {
    lines.get(at).map(|line| line.kind)
}

pub(super) fn has_prose(lines: &[Line]) -> bool {
    lines.iter().any(|line| line.kind == Kind::Prose)
}

fn unclear(lines: &[Line], starts: &[usize]) -> Layout {
    Layout::Unclear { count: starts.len(), line: lines[starts[1]].number }
}

/// Each article has a labelled title, and opens with the label that the first does.
fn by_labels(lines: &[Line]) -> Option<Vec<usize>> {
    let first = lines.iter().position(|line| matches!(line.kind, Kind::Labelled(_)))?;
    let (starts, titles) =
        (indices(lines, lines[first].kind), indices(lines, Kind::Labelled(Role::Title)));
    // An article that lists books or films has its own prose above their titles.
    (titles.len() > 1 && starts.len() == titles.len() && !has_prose(&lines[..first]))
        .then_some(starts)
}

/// Files that open with an address and a date were joined end to end.
fn by_addresses(lines: &[Line]) -> Option<Vec<usize>> {
    let mut starts = indices(lines, Kind::Url);
    starts.retain(|&at| kind_at(lines, at + 1) == Some(Kind::Date));
    (starts.len() > 1 && starts[0] == 0).then_some(starts)
}

fn by_datelines(lines: &[Line]) -> Option<Layout> {
    let datelines = indices(lines, Kind::Dateline);
    // A flash among a database's articles has no page.
    let is_database =
        2 * datelines.iter().filter(|&&at| lines[at].is_from_database()).count() > datelines.len();
    let ends = datelines.iter().skip(1).copied().chain([lines.len()]);
    let with_bodies = datelines.iter().zip(ends).filter(|&(&at, end)| has_prose(&lines[at..end]));
    // Datelines with no text below them are an article's list of sources.
    let is_list = 2 * with_bodies.count() <= datelines.len();
    if datelines.len() < 2 || is_list && (!is_database || has_prose(lines)) {
        return None;
    }
    let starts = starts_before(lines, &datelines);
    let is_inside_article =
        has_prose(&lines[..starts.as_ref().map_or(datelines[0], |starts| starts[0])]);
    match starts {
        Some(starts) if is_database || !is_inside_article => Some(Layout::Many(starts)),
        _ if datelines.len() > 2 && (is_database || !is_inside_article) => {
            Some(unclear(lines, &datelines))
        }
        _ => None,
    }
}

/// Where the articles of these datelines start, if that is the same for all.
fn starts_before(lines: &[Line], datelines: &[usize]) -> Option<Vec<usize>> {
    let opener = |at: usize, kind: Kind| {
        let above = (0..at).rev().take(DATE_LINES + 1);
        above
            .take_while(|&at| !matches!(lines[at].kind, Kind::Prose | Kind::Dateline))
            .find(|&at| lines[at].kind == kind)
    };
    for kind in [Kind::Counter, Kind::Rule] {
        // A rule right above a dateline may underline the headline.
        let underlines = |rule: usize| {
            kind == Kind::Rule
                && rule == datelines[0] - 1
                && rule == 1
                && lines[0].kind == Kind::Heading
                && kind_at(lines, rule + 2) != Some(Kind::Heading)
        };
        let later: Option<Vec<usize>> = datelines[1..].iter().map(|&at| opener(at, kind)).collect();
        let first = opener(datelines[0], kind);
        if let Some(later) = later.filter(|_| !first.is_some_and(underlines)) {
            return Some([vec![first.unwrap_or(0)], later].concat());
        }
    }
    let is_heading =
        |at: Option<usize>| at.and_then(|at| kind_at(lines, at)) == Some(Kind::Heading);
    let all_below = datelines.iter().all(|&at| is_heading(Some(at + 1)));
    let headline_above = |at: usize| {
        let above = (0..at).rev().take(2).find(|&at| lines[at].kind != Kind::Rule);
        above.filter(|_| is_heading(above)).map(|at| top_of_headline(lines, at))
    };
    match datelines.iter().map(|&at| headline_above(at)).collect::<Option<Vec<_>>>() {
        Some(above) if !all_below || above[0] == 0 && has_prose(lines) => Some(above),
        None if all_below => Some(datelines.to_vec()),
        _ => None,
    }
}

/// A headline may take up to three lines, where a blank line sets them off.
fn top_of_headline(lines: &[Line], last: usize) -> usize {
    let opens_block = |&at: &usize| at == 0 || lines[at - 1].number + 1 < lines[at].number;
    let upwards = (0..=last).rev().take(3);
    upwards.take_while(|&at| lines[at].kind == Kind::Heading).find(opens_block).unwrap_or(last)
}

/// Each article opens with its headline, its length and its date.
fn by_lengths(lines: &[Line]) -> Option<Vec<usize>> {
    let opens = |&at: &usize| {
        [Kind::Heading, Kind::Counter, Kind::Date]
            .into_iter()
            .zip(at..)
            .all(|(kind, at)| kind_at(lines, at) == Some(kind))
    };
    let starts: Vec<usize> = (0..lines.len()).filter(opens).collect();
    (starts.len() > 1 && !has_prose(&lines[..starts[0]])).then_some(starts)
}

fn by_rules(lines: &[Line], least: usize) -> Option<Layout> {
    let mut parts: Vec<(usize, &[Line])> = Vec::new();
    let mut start = 0;
    for part in lines.split(|line| line.kind == Kind::Rule) {
        parts.extend((!part.is_empty()).then_some((start, part)));
        start += part.len() + 1;
    }
    // A cover above the articles, and a notice below them, have no prose.
    parts.pop_if(|(_, part)| !has_prose(part));
    let parts = &parts[usize::from(!has_prose(parts.first()?.1))..];
    let starts: Vec<usize> = parts.iter().map(|&(start, _)| start).collect();
    let is_headline =
        |line: &Line| line.kind == Kind::Heading && line.text.chars().count() >= MIN_HEADLINE_CHARS;
    let opens_with = |part: &[Line], is_it: &dyn Fn(&Line) -> bool| {
        has_prose(part)
            && part.iter().take(DATE_LINES).take_while(|line| line.kind != Kind::Prose).any(is_it)
    };
    let is_mark =
        |line: &Line| matches!(line.kind, Kind::Date | Kind::Url | Kind::Labelled(Role::Date));
    if parts.len() < 2 || !parts.iter().all(|(_, part)| opens_with(part, &is_headline)) {
        return None;
    }
    let are_marked = parts.iter().all(|(_, part)| opens_with(part, &is_mark));
    let are_pages = starts[1..].iter().all(|&start| lines[start - 1].text.is_empty());
    if are_marked || are_pages && parts.len() > 2 {
        Some(Layout::Many(starts))
    } else {
        (parts.len() >= least).then(|| unclear(lines, &starts))
    }
}

/// A headline and a date again and again from the very top may also be one article's timeline.
fn by_bare_dates(lines: &[Line], least: usize) -> Option<Layout> {
    let dates = indices(lines, Kind::Date);
    let headline = |at: usize| if dates[0] == 0 { at + 1 } else { at - 1 };
    let is_opening = |&at: &usize| kind_at(lines, headline(at)) == Some(Kind::Heading);
    let is_regular = dates.len() >= least && dates[0] <= 1 && dates.iter().all(is_opening);
    let are_bodies = dates.windows(2).all(|pair| has_prose(&lines[pair[0]..pair[1]]));
    (is_regular && are_bodies).then(|| unclear(lines, &dates))
}
