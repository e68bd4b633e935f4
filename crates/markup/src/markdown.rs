//! Markdown to text, through pulldown-cmark.

use crate::html::visible_text;
use crate::{Page, one_line, without_blank_lines};
use pulldown_cmark::{Options, Parser, html};
use yaml_rust2::parser::{Event, Parser as YamlParser};

/// The article in a Markdown note. Its front matter may give a title, a date, a URL and an outlet.
pub fn read_markdown(source: &str) -> Page {
    // pulldown-cmark would take any section between two rules for front matter.
    let (front, rest) = front_matter(source).unwrap_or(("", source));
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH;
    let mut rendered = String::new();
    html::push_html(&mut rendered, Parser::new_ext(rest, options));
    let values = |keys: &'static [&str]| keys.iter().filter_map(|key| value(front, key));
    Page {
        title: values(&["title"]).next().unwrap_or_default(),
        headings: Vec::new(),
        body: without_blank_lines(&visible_text(&rendered)),
        dates: values(&["published", "publishdate", "pubdate", "date"]).collect(),
        url: values(&["url", "link", "source"]).find(|url| url.contains("://")),
        outlet: values(&["outlet", "publisher", "site"]).next(),
    }
}

/// The entries between the fences at the top of a note, and what follows them.
fn front_matter(source: &str) -> Option<(&str, &str)> {
    let (fence, below) = source.trim_start().split_once('\n')?;
    let closers: &[&str] = match fence.trim_end() {
        "---" => &["---", "..."],
        "+++" => &["+++"],
        _ => return None,
    };
    let mut length = 0;
    for line in below.split_inclusive('\n') {
        if closers.contains(&line.trim_end()) {
            let front = &below[..length];
            let first =
                front.lines().find(|line| !line.trim().is_empty() && !line.starts_with('#'));
            let has_entries = first.is_some_and(|line| key_of(line).is_some());
            return has_entries.then(|| (front, &below[length + line.len()..]));
        }
        length += line.len();
    }
    None
}

fn key_of(line: &str) -> Option<&str> {
    let key = line.split_once([':', '='])?.0.trim_end().trim_matches(['"', '\'']);
    let is_name = |c: char| c.is_alphanumeric() || "_-. ".contains(c);
    (key.starts_with(|c: char| c != ' ') && key.chars().all(is_name)).then_some(key)
}

/// Each entry is parsed alone, so that a slip in one costs no other.
fn value(front: &str, key: &str) -> Option<String> {
    let is_it = |line: &str| key_of(line).is_some_and(|name| name.eq_ignore_ascii_case(key));
    let mut lines = front.lines().skip_while(|line| !is_it(line));
    let first = lines.next()?;
    let indented = lines.take_while(|line| line.is_empty() || line.starts_with([' ', '\t']));
    let entry = [first].into_iter().chain(indented).collect::<Vec<_>>().join("\n");
    let (name, typed) = first.split_once([':', '='])?;
    let is_toml = first[name.len()..].starts_with('=');
    let parsed = if is_toml { toml_value(&entry) } else { yaml_value(&entry) };
    // People type titles such as `速報: 火災` without the quotes that YAML wants.
    Some(one_line(parsed.as_deref().unwrap_or(typed))).filter(|value| !value.is_empty())
}

fn toml_value(entry: &str) -> Option<String> {
    let table: toml::Table = entry.parse().ok()?;
    let value = table.values().next()?;
    Some(value.as_str().map_or_else(|| value.to_string(), String::from))
}

/// By events, which expand no alias.
fn yaml_value(entry: &str) -> Option<String> {
    let (mut parser, mut scalars) = (YamlParser::new_from_str(entry), Vec::new());
    loop {
        match parser.next_token().ok()?.0 {
            Event::Scalar(text, ..) => scalars.push(text),
            Event::SequenceStart(..) => return None,
            Event::StreamEnd => return scalars.pop().filter(|_| scalars.len() == 1),
            _ => {}
        }
    }
}
