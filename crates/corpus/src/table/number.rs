//! Numbers as statistical tables write them.

use crate::{Cell, fold};

/// What tables print where there is no number, after folding.
const MISSING: [&str; 15] =
    ["-", "−", "―", "—", "‐", "ー", "...", "・・・", "x", "*", "***", "na", "n/a", "nan", "null"];

/// A cell's value under each of the two conventions, of which at least one fits.
#[derive(Clone, Copy)]
pub(crate) struct Number {
    /// Read as 1,234.5.
    pub decimal_point: Option<f64>,
    /// Read as 1.234,5.
    pub decimal_comma: Option<f64>,
}

impl Number {
    pub fn read(cell: &Cell) -> Option<Self> {
        let (decimal_point, decimal_comma) = match cell.as_str().map(fold) {
            Some(text) => (parse(&text, '.', ','), parse(&text, ',', '.')),
            None => (cell.as_f64(), cell.as_f64()),
        };
        decimal_point.or(decimal_comma).map(|_| Self { decimal_point, decimal_comma })
    }
}

pub(crate) fn is_missing(cell: &Cell) -> bool {
    cell.is_blank() || cell.as_str().is_some_and(|text| MISSING.contains(&fold(text).as_str()))
}

/// Whether at least half of the cells that hold anything hold numbers.
pub(crate) fn is_numeric<'a>(cells: impl Iterator<Item = &'a Cell>) -> bool {
    let (mut numbers, mut others) = (0, 0);
    for cell in cells {
        match Number::read(cell) {
            Some(_) => numbers += 1,
            None => others += usize::from(!is_missing(cell)),
        }
    }
    numbers > 0 && numbers >= others
}

fn parse(text: &str, decimal: char, thousands: char) -> Option<f64> {
    let (sign, text) = match text.strip_prefix(['-', '−', '▲', '△']) {
        Some(rest) => (-1.0, rest),
        None => (1.0, text.strip_prefix('+').unwrap_or(text)),
    };
    let text = text.strip_prefix(['¥', '$']).unwrap_or(text);
    let text = text.strip_suffix('%').unwrap_or(text).trim();
    let (whole, fraction) = text.split_once(decimal).unwrap_or((text, ""));
    let groups: Vec<_> = whole.split([thousands, ' ']).collect();
    if let [first, rest @ ..] = &groups[..]
        && !rest.is_empty()
        && (!(1..=3).contains(&first.len())
            || first.starts_with('0')
            || rest.iter().any(|group| group.len() != 3 || group.contains('e')))
    {
        return None;
    }
    let point = if fraction.is_empty() { "" } else { "." };
    let plain = [&groups.concat(), point, fraction].concat();
    let value: f64 = plain.parse().ok().filter(|_| !plain.starts_with(['+', '-']))?;
    value.is_finite().then_some(sign * value)
}
