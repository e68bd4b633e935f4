//! Lays keys over a config one at a time, so that an error can name its key.

use super::Config;
use std::path::Path;
use toml::{Table, Value};

/// Keys that add a file's lines to the list with the same name less `_file`.
const LIST_FILES: [&str; 3] =
    ["tokenizer.stop_words_file", "tokenizer.user_words_file", "tokenizer.synonyms_file"];
const SEPARATORS: [char; 5] = [',', '\t', '、', '，', '='];

pub(super) fn table(config: &Config) -> Table {
    Table::try_from(config).expect("a config is plain TOML data")
}

/// Lays `over` on `table`, section by section.
pub(crate) fn merge(table: &mut Table, over: Table) {
    for (key, value) in over {
        match (table.get_mut(&key), value) {
            (Some(Value::Table(keys)), Value::Table(more)) => merge(keys, more),
            (_, value) => drop(table.insert(key, value)),
        }
    }
}

/// The table of the keys that differ from the defaults.
pub(super) fn changes(config: &Config) -> Table {
    let (mut own, defaults) = (table(config), table(&Config::default()));
    own.retain(|section, keys| {
        keys.as_table_mut().is_some_and(|keys| {
            keys.retain(|key, value| defaults[section].get(key) != Some(value));
            !keys.is_empty()
        })
    });
    own
}

/// Each value under its `section.key`.
pub(super) fn flatten(table: Table) -> Vec<(String, Value)> {
    let entries = |(section, value): (String, Value)| match value {
        Value::Table(keys) => {
            keys.into_iter().map(|(key, v)| (format!("{section}.{key}"), v)).collect()
        }
        value => vec![(section, value)],
    };
    table.into_iter().flat_map(entries).collect()
}

pub(super) fn parse(text: &str) -> Result<Table, String> {
    tidied(text).parse().map_err(|error| format!("{error}").trim_end().to_owned())
}

pub(super) fn tidied(text: &str) -> String {
    text.lines().map(|line| tidy(line.trim()) + "\n").collect()
}

/// Takes `keys` out of a file's table. One that was added at the end has fallen into the last
/// section, and is meant all the same.
pub(super) fn take<T: serde::de::DeserializeOwned>(
    table: &mut Table,
    keys: &[&str],
) -> Result<T, String> {
    let mut taken = Table::new();
    for &key in keys {
        let mut sections = table.iter_mut().filter(|(name, _)| *name != "topics");
        let astray = sections.find_map(|(_, section)| take_astray(section, key));
        match (table.remove(key), astray) {
            (Some(_), Some(_)) => return Err(format!("{key} is given twice")),
            (value, astray) => taken.extend(value.or(astray).map(|value| (key.to_owned(), value))),
        }
    }
    taken
        .try_into()
        .map_err(|error| format!("{error}").split_whitespace().collect::<Vec<_>>().join(" "))
}

fn take_astray(section: &mut Value, key: &str) -> Option<Value> {
    let keys = section.as_table_mut()?;
    if keys.get(key).is_some_and(|value| !value.is_table()) {
        return keys.remove(key);
    }
    keys.iter_mut().find_map(|(_, inner)| take_astray(inner, key))
}

pub(super) fn apply_table(config: &Config, table: Table, folder: &Path) -> Result<Config, String> {
    let mut entries = flatten(table);
    // Files add to the inline lists, wherever they stand.
    entries.sort_by_key(|(key, _)| LIST_FILES.contains(&key.as_str()));
    entries
        .into_iter()
        .try_fold(config.clone(), |config, (key, value)| apply(&config, &key, value, folder))
}

/// TOML wants `"経済" = …` with ASCII spaces, and people type `経済　=　…`. So too for
/// the name in `[watch.自社]`.
fn tidy(line: &str) -> String {
    let header = line.strip_prefix('[').and_then(|rest| rest.split_once(']'));
    if let Some((names, after)) = header.filter(|(names, _)| !names.contains(['"', '\'']))
        && let Some((section, name)) = names.split_once(['.', '．'])
        && !names.is_ascii()
    {
        return format!("[{}.\"{}\"]{after}", section.trim(), name.trim());
    }
    let Some((key, value)) = line.split_once('=').filter(|(key, _)| !key.contains(['#', '[']))
    else {
        return line.to_owned();
    };
    let (key, value) = (key.trim(), value.trim());
    match key.matches(['"', '\'']).count() {
        0 if !key.is_ascii() && !key.contains('.') => format!("\"{key}\" = {value}"),
        0 | 2 => format!("{key} = {value}"),
        // The = is inside a string.
        _ => line.to_owned(),
    }
}

/// `value` is TOML, or else bare text, which for a list of words is split at commas.
pub(super) fn apply_one(config: &Config, key: &str, value: &str) -> Result<Config, String> {
    let is_word_list = matches!(key, "tokenizer.stop_words" | "tokenizer.user_words")
        || key.starts_with("topics.");
    let value = match value.parse() {
        Ok(list @ Value::Array(_)) => list,
        _ if is_word_list => words(value),
        _ if key == "tokenizer.synonyms" => vec![words(value)].into(),
        parsed => parsed.unwrap_or_else(|_| value.into()),
    };
    apply(config, key, value, Path::new(""))
}

fn words(line: &str) -> Value {
    line.split(SEPARATORS).map(str::trim).filter(|word| !word.is_empty()).collect::<Vec<_>>().into()
}

fn apply(config: &Config, key: &str, mut value: Value, folder: &Path) -> Result<Config, String> {
    let (mut table, mut sources) = (table(config), config.sources.clone());
    let (section, name) = key.split_once('.').unwrap_or_default();
    let keys = table.get_mut(section).and_then(Value::as_table_mut).ok_or_else(|| unknown(key))?;
    let shown = format!("{key} = {value}");
    if LIST_FILES.contains(&key) {
        let path = value.as_str().ok_or_else(|| format!("{shown}: expected a path"))?;
        let name = name.trim_end_matches("_file");
        if let (Some(Value::Array(list)), false) = (keys.get_mut(name), path.is_empty()) {
            sources.push(folder.join(path));
            list.extend(
                read_list(&folder.join(path), name == "synonyms")
                    .map_err(|e| format!("{key}: {e}"))?,
            );
        }
    } else if keys.contains_key(name) || (section == "topics" && !is_setting(name)) {
        if let ("embedding.vectors", Some(path)) =
            (key, value.as_str().filter(|path| !path.is_empty()))
        {
            value = folder.join(path).to_string_lossy().as_ref().into();
        }
        keys.insert(name.to_owned(), value);
    } else {
        return Err(unknown(key));
    }
    let parsed = table
        .try_into()
        .map_err(|error: toml::de::Error| format!("{shown}: {}", error.message()))?;
    Ok(Config { sources, ..parsed })
}

/// The words of a file, or its groups of words with one group per line.
fn read_list(path: &Path, grouped: bool) -> Result<Vec<Value>, shiwake_corpus::Error> {
    let text = shiwake_corpus::read_text(path, None)?;
    let lines =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let ungrouped = |group: Value| group.as_array().cloned().unwrap_or_default();
    Ok(if grouped {
        lines.map(words).collect()
    } else {
        lines.map(words).flat_map(ungrouped).collect()
    })
}

fn known_keys() -> impl Iterator<Item = String> {
    let keys = flatten(table(&Config::default())).into_iter().map(|(key, _)| key);
    keys.chain(LIST_FILES.map(String::from))
}

/// A key that was added at the end of a file must not become a topic.
fn is_setting(name: &str) -> bool {
    known_keys().any(|key| key.split_once('.').is_some_and(|(_, known)| known == name))
}

fn unknown(key: &str) -> String {
    let name = |key: &str| key.rsplit('.').next().unwrap_or_default().to_lowercase();
    let distance = |other: &String| {
        (
            strsim::damerau_levenshtein(&name(key), &name(other)),
            strsim::damerau_levenshtein(key, other),
        )
    };
    let nearest = known_keys().min_by_key(distance).unwrap_or_default();
    format!("unknown key `{key}`; the nearest is `{nearest}`, and `shiwake config` lists them all")
}
