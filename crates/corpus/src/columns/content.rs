//! What a column holds.

use crate::date::{DayOrder, parse_date};
use crate::{Cell, article::is_url, table::number::Number};
use std::collections::HashSet;

/// Shorter cells are names and categories.
const MIN_PROSE_CHARS: usize = 8;
/// From this length on, a cell of letters is prose even with no grammar in it.
const LONG_CHARS: usize = 25;
/// So many characters tell what a cell is.
const JUDGED_CHARS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Prose,
    Word,
    Number,
    Date,
    Link,
    Structure,
}

impl Content {
    pub fn of(cell: &Cell) -> Option<Self> {
        let Some(text) = cell.words() else { return Some(Self::Structure) };
        let text = text.trim();
        let text = &text[..text.floor_char_boundary(3 * JUDGED_CHARS)];
        let count = |is_counted: fn(&char) -> bool| text.chars().filter(is_counted).count();
        let (chars, hiragana) = (count(|_| true), count(|c| ('ぁ'..='ん').contains(c)));
        let japanese = count(|c| !c.is_ascii() && c.is_alphabetic());
        let has_grammar = hiragana >= 1
            && text.contains(|c| "のがをにはでとへもただすいる".contains(c))
            || text.split(' ').filter(|word| word.starts_with(char::is_alphabetic)).count() >= 4;
        Some(match chars {
            0 => return None,
            _ if is_url(text) => Self::Link,
            _ if text.len() < 64 && Number::read(cell).is_some() => Self::Number,
            _ if parse_date(text, Some(DayOrder::DayFirst)).is_some() => Self::Date,
            _ if cell.as_str().is_none() && chars < 4 * LONG_CHARS => Self::Structure,
            MIN_PROSE_CHARS.. if has_grammar || japanese >= LONG_CHARS => Self::Prose,
            _ => Self::Word,
        })
    }
}

/// A column, summed up from its first rows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    pub filled: usize,
    distinct: usize,
    bytes: usize,
    counts: [usize; 6],
}

impl Profile {
    pub fn of<'c>(cells: impl Iterator<Item = &'c Cell>) -> Self {
        let (mut profile, mut seen) = (Self::default(), HashSet::new());
        for (cell, content) in cells.filter_map(|cell| Some((cell, Content::of(cell)?))) {
            profile.filled += 1;
            // An answer such as 特になし may be most of a column, and the rest is still prose.
            if seen.insert(cell.text()) {
                profile.distinct += 1;
                profile.counts[content as usize] += 1;
                profile.bytes += cell.text().len();
            }
        }
        profile
    }

    /// Whether most of its different values are of this kind.
    pub fn is_mostly(&self, content: Content) -> bool {
        2 * self.counts[content as usize] > self.distinct
    }

    /// Whether it has a few values that come again and again, however long they are.
    pub fn is_category(&self) -> bool {
        self.filled >= 6 && self.distinct <= (self.filled / 3).min(12)
    }

    pub fn is_constant(&self) -> bool {
        self.filled > 1 && self.distinct == 1
    }

    pub fn is_prose(&self) -> bool {
        3 * self.counts[Content::Prose as usize] > self.distinct && !self.is_category()
    }

    pub fn mean_bytes(&self) -> usize {
        self.bytes / self.distinct.max(1)
    }
}
