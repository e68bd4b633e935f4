//! The numbers in a text, each with the letter after it, as in 103万.

/// One number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Figure {
    /// How many characters come before its end.
    pub at: usize,
    /// Its digits after a leading 1, so that 007 differs from 7.
    pub digits: u64,
    pub value: f32,
    pub unit: char,
    /// Whether it is part of a date or a time of day. Every article of a day shares those.
    pub is_date: bool,
}

impl Figure {
    /// Its value, with what a unit such as 万 multiplies it by.
    pub fn amount(&self) -> f32 {
        let place = "千万億兆".chars().position(|unit| unit == self.unit);
        self.value * place.map_or(1.0, |place| [1e3, 1e4, 1e8, 1e12][place])
    }
}

pub(crate) fn digit(letter: char) -> Option<u32> {
    match letter {
        '0'..='9' => Some(letter as u32 - '0' as u32),
        '０'..='９' => Some(letter as u32 - '０' as u32),
        _ => None,
    }
}

pub(crate) fn figures(text: &str) -> impl Iterator<Item = Figure> {
    let mut letters = text.chars().enumerate().peekable();
    // Where the figure before ended, if the next could be more of its date.
    let mut date_end = None;
    std::iter::from_fn(move || {
        let (start, first) = letters.find_map(|(at, letter)| Some((at, digit(letter)?)))?;
        let (mut digits, mut value) = (10 + u64::from(first), first as f32);
        let mut decimal_place = None;
        loop {
            let (at, letter) = letters.next()?;
            match (digit(letter), letter) {
                (Some(next), _) => {
                    digits = digits.wrapping_mul(10).wrapping_add(next.into());
                    decimal_place = decimal_place.map(|place: f32| place / 10.0);
                    value = match decimal_place {
                        Some(place) => value + place * next as f32,
                        None => 10.0 * value + next as f32,
                    };
                }
                (_, '.' | '．') => decimal_place = Some(1.0),
                (_, ',' | '，') => {}
                (_, unit) => {
                    let after = letters.peek().map_or(' ', |&(_, after)| after);
                    let is_date = date_end == Some(start) || is_date(value, unit, after);
                    date_end = (is_date && matches!(unit, '時' | '/' | '／')).then_some(at + 1);
                    return Some(Figure { at, digits, value, unit, is_date });
                }
            }
        }
    })
}

/// Whether a term is what is left of a date without its numbers.
pub(crate) fn is_date_word(term: &str) -> bool {
    matches!(term, "年" | "月" | "日" | "時" | "分" | "午前" | "午後" | "令和" | "平成")
}

/// 17日 is a date, but 3日間 and 10年ぶり are facts.
fn is_date(value: f32, unit: char, after: char) -> bool {
    let is_duration = matches!(after, '間' | '目' | '連' | 'ぶ' | '前' | '後' | '以');
    !is_duration
        && match unit {
            '年' => (1900.0..2100.0).contains(&value),
            '月' => value <= 12.0,
            '日' => value <= 31.0,
            '時' => value <= 24.0,
            '/' | '／' => digit(after).is_some(),
            _ => false,
        }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_told_from_facts() {
        for (text, facts) in [
            ("2026年8月17日6時39分の発表", vec![]),
            (
                "朝刊8/6 ３日間で１，２００人、10年ぶり",
                vec![(3.0, '日'), (1200.0, '人'), (10.0, '年')],
            ),
            ("17日に2.5%上昇 30分遅れ", vec![(2.5, '%'), (30.0, '分')]),
        ] {
            let found = figures(text).filter(|figure| !figure.is_date);
            assert_eq!(found.map(|f| (f.value, f.unit)).collect::<Vec<_>>(), facts, "{text}");
        }
    }
}
