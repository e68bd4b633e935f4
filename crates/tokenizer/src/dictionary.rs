//! The built-in dictionaries, read in place from the binary.

use crate::Error;
use lindera::dictionary::{Dictionary, DictionaryBuilder};
use lindera::{mode::Mode, segmenter::Segmenter};

#[allow(missing_docs, dead_code)]
mod classic {
    lindera::dictionary::embedded_dictionary!("/classic", Loader);
}

#[allow(missing_docs, dead_code)]
mod current {
    lindera::dictionary::embedded_dictionary!("/current", Loader);
}

/// An entry's details are its tag, and then its base form, or `*` where that is the surface.
pub(crate) const TAG_FIELDS: usize = 4;

/// MeCab's limit on the length of an unknown word.
const MAX_UNKNOWN_CHARS: usize = 24;

/// IPADIC's context id for 名詞,一般.
const NOUN_CONTEXT: &str = "1285";

/// A segmenter that cuts as MeCab does, and keeps `whole_words` in one piece.
pub(crate) fn segmenter(is_current: bool, whole_words: &[&str]) -> Result<Segmenter, Error> {
    let dictionary = if is_current { current::load()? } else { classic::load()? };
    let user_dictionary = if whole_words.is_empty() {
        None
    } else {
        let builder = DictionaryBuilder::new((*dictionary.metadata).clone());
        Some(builder.build_user_dict_from_reader(user_rows(whole_words)?.as_slice())?)
    };
    Ok(Segmenter::new(Mode::Normal, dictionary, user_dictionary)
        // A space must end a compound.
        .keep_whitespace(true)
        .break_characters("")
        .max_grouping_len(Some(MAX_UNKNOWN_CHARS)))
}

fn user_rows(words: &[&str]) -> Result<Vec<u8>, csv::Error> {
    let mut rows = Vec::new();
    let mut writer = csv::Writer::from_writer(&mut rows);
    for word in words {
        // A long word must beat the sum of its parts; a short one must not cut into other words.
        let cost = (6000 - 3000 * word.chars().count().min(12) as i32).to_string();
        let head = [word, NOUN_CONTEXT, NOUN_CONTEXT, cost.as_str()];
        let details = ["名詞", "一般", "*", "*", "*"];
        writer.write_record(head.iter().chain(&details))?;
    }
    writer.flush()?;
    drop(writer);
    Ok(rows)
}

/// Whether the tag of some entry starts with `prefix`.
pub(crate) fn has_tag(dictionary: &Dictionary, prefix: &str) -> bool {
    let entries = 0..dictionary.prefix_dictionary.word_count();
    let mut tags = entries.map(|id| dictionary.word_details(id));
    tags.any(|details| details[..TAG_FIELDS].join(",").starts_with(prefix))
}
