//! Brings text to the one spelling that lindera and the user's word lists see.

use crate::{Settings, markup};
use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

impl Settings {
    /// The text as the tokenizer reads it.
    pub fn normalize(&self, text: &str) -> String {
        let mut text = self.normalize_keeping_case(text);
        if self.lowercase {
            text.make_ascii_lowercase();
            // No early exit, so that the scan runs on vector instructions.
            if text.bytes().fold(false, |found, byte| found | may_start_cased_letter(byte)) {
                return lowercase(&text);
            }
        }
        text
    }

    /// The term that one word is, however it is spelled.
    pub fn term_for(&self, word: &str) -> String {
        let word = self.normalize(word);
        self.main_spelling(&word).map_or(word, String::from)
    }

    pub(crate) fn main_spelling(&self, word: &str) -> Option<&'static str> {
        self.variants.then(|| crate::variants::main_spelling(word)).flatten()
    }

    pub(crate) fn normalize_keeping_case(&self, text: &str) -> String {
        if !self.clean {
            return self.unify(text);
        }
        let mut text = shiwake_markup::strip_tags(text);
        markup::strip_notes(&mut text);
        let mut text = Cow::Owned(self.unify(&text));
        markup::strip_addresses(&mut text);

        markup::strip_readings(&mut text);
        text.into_owned()
    }

    /// Copies settled characters as they are, since NFKC on all of a text is 20 times slower.
    fn unify(&self, mut rest: &str) -> String {
        let mut unified = String::with_capacity(rest.len());
        while let Some(first) = rest.find(|c| !is_settled(c)) {
            let end = rest[first..].find(is_settled).map_or(rest.len(), |n| first + n);
            // The character before may compose with a mark in the run.
            let start = rest.floor_char_boundary(first.saturating_sub(1));
            unified.push_str(&rest[..start]);
            let run = rest[start..end].chars();
            let run = run.filter_map(|c| if self.clean { look_alike(c) } else { Some(c) });
            if self.nfkc {
                unified.extend(run.nfkc());
            } else {
                unified.extend(run);
            }
            rest = &rest[end..];
        }
        unified + rest
    }
}

/// By table, since scripts alternate too often for comparisons to be predicted.
#[inline]
pub(crate) fn is_kana_or_kanji(c: char) -> bool {
    /// One bit per character, from U+3000 on.
    static BLOCKS: [u16; 0x700] = {
        let mut blocks = [0; 0x700];
        let mut code = 0x3000;
        while code < 0xA000 {
            if matches!(code, 0x3041..=0x3096 | 0x30A1..=0x30FE | 0x4E00..) {
                blocks[(code - 0x3000) / 16] |= 1 << (code % 16);
            }
            code += 1;
        }
        blocks
    };
    let offset = (c as usize).wrapping_sub(0x3000);
    BLOCKS.get(offset / 16).is_some_and(|block| block >> (offset % 16) & 1 == 1)
}

/// Common characters that no step changes and that never join the character before them.
#[inline]
fn is_settled(c: char) -> bool {
    is_kana_or_kanji(c) || matches!(c, ' '..='~' | '\n' | '、' | '。' | '々' | '〈'..='】')
}

/// Whether a UTF-8 byte can open a non-ASCII letter that has an upper case.
fn may_start_cased_letter(byte: u8) -> bool {
    (byte.wrapping_sub(0xC3) <= 0xD5 - 0xC3) | (byte == 0xE1) | (byte == 0xEF)
}

fn lowercase(text: &str) -> String {
    let mut lower = String::with_capacity(text.len());
    for c in text.chars() {
        if is_settled(c) {
            lower.push(c);
        } else {
            lower.extend(c.to_lowercase());
        }
    }
    lower
}

/// Unifies what NFKC leaves apart, and drops what is invisible.
fn look_alike(c: char) -> Option<char> {
    Some(match c {
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' => return None,
        '\u{2060}'..='\u{2069}' | '\u{FEFF}' => return None,
        '\u{FE00}'..='\u{FE0F}' | '\u{E0100}'..='\u{E01EF}' => return None,
        '\r' | '\u{2028}' | '\u{2029}' => '\n',
        // CP932 and EUC-JP decode the same signs to different code points.
        '〜' | '∼' | '⁓' => '~',
        '−' | '‐' | '‑' | '‒' | '–' => '-',
        '—' | '─' => '―',
        '‖' => '∥',
        '·' | '•' | '∙' => '・',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '゛' => '\u{3099}',
        '゜' => '\u{309A}',
        // Text copied from a PDF has radicals in place of these kanji.
        '⺠' => '民',
        '⻄' => '西',
        '⻑' => '長',
        '⻘' => '青',
        '⻝' => '食',
        '⻤' => '鬼',
        '⻨' => '麦',
        '⻩' => '黄',
        '⻫' => '斉',
        '⻭' => '歯',
        '⻯' => '竜',
        '⻲' => '亀',
        _ if c.is_control() => ' ',
        _ => c,
    })
}
