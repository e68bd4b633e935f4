//! Many articles in one text file, as newspaper databases and WikiExtractor save them.

mod layout;
mod line;

use super::outcome::Outcome;
use crate::article::unix_line_ends;
use crate::columns::names::Role;
use crate::credit::Known;
use crate::{Article, Error, ReadOptions, input::Input};
use layout::{Layout, has_prose};
use line::{Kind, Line};
use regex::{Regex, RegexBuilder};
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

/// An article's date, number and labelled fields stand within this many lines of its start.
const HEAD_LINES: usize = 8;

/// What parts the articles of a text file. It is parsed from `none`, or a regular expression.
#[derive(Clone, Debug)]
pub struct Separator(Option<Regex>);

impl FromStr for Separator {
    type Err = Error;

    fn from_str(pattern: &str) -> Result<Self, Error> {
        if pattern.eq_ignore_ascii_case("none") {
            return Ok(Self(None));
        }
        let compiled = RegexBuilder::new(pattern).multi_line(true).build();
        let wrong = |cause: regex::Error| Error::BadSeparator(cause.to_string());
        Ok(Self(Some(compiled.map_err(wrong)?)))
    }
}

/// The articles of `text`; `None` if it is one.
pub(super) fn read(
    text: &str,
    input: &Input,
    options: &ReadOptions,
) -> Result<Option<Vec<Outcome>>, Error> {
    let (text, place) = (unix_line_ends(text), &input.place);
    let pieces = match &options.separator {
        Some(Separator(None)) => return Ok(None),
        Some(Separator(Some(pattern))) if pattern.is_match(&text) => by_pattern(&text, pattern),
        Some(_) if input.named => return Err(Error::NoSeparator { place: place.clone() }),
        Some(_) => return Ok(None),
        None if text.trim_start().starts_with("<doc ") => wiki_documents(&text),
        None => {
            let lines = line::classify(&text);
            match layout::find(&lines, input.is_among_many) {
                Layout::One => return Ok(None),
                Layout::Unclear { count, line } => {
                    return Err(Error::ManyInOne { place: place.at(line), count });
                }
                Layout::Many(starts) => cut(&lines, &starts),
            }
        }
    };
    let known = Known::of_headlines(pieces.iter().map(|piece| piece.article.text.as_str()));
    let outcome = |Piece { line, article, is_cover }| match is_cover {
        true => Outcome::NotAnArticle("the lines above its first article".into()),
        false => Outcome::Article(Article {
            source: Arc::clone(&place.source),
            row: Some(line),
            ..article.credited(&known)
        }),
    };
    Ok(Some(pieces.into_iter().map(outcome).collect()))
}

struct Piece {
    line: u64,
    article: Article,
    /// Whether it only says what the file is, as a search's summary does.
    is_cover: bool,
}

fn wiki_documents(text: &str) -> Vec<Piece> {
    static OPENING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("(?m)^<doc .*>$").expect("the pattern is tested"));
    let (mut pieces, mut line) =
        (Vec::new(), 1 + text[..text.len() - text.trim_start().len()].matches('\n').count() as u64);
    for (tag, content) in OPENING.find_iter(text).zip(OPENING.split(text).skip(1)) {
        let attribute = |name: &str| {
            let value = tag.as_str().split_once(&format!(" {name}=\""))?.1.split('"').next()?;
            Some(shiwake_markup::strip_tags(value).into_owned())
        };
        let title = attribute("title").unwrap_or_default();
        let body = content.replace("</doc>", "");
        let body = body.trim();
        let body = body.strip_prefix(&title).filter(|rest| rest.starts_with('\n')).unwrap_or(body);
        let article = Article {
            id: attribute("id").map(Into::into).unwrap_or_default(),
            url: attribute("url"),
            ..Article::from_title_and_body(&title, body)
        };
        pieces.push(Piece { line, article, is_cover: false });
        line += content.matches('\n').count() as u64;
    }
    pieces
}

/// An article starts on each line where `pattern` does. Lines that differ only in their numbers
/// are no part of any article, unless they date it.
fn by_pattern(text: &str, pattern: &Regex) -> Vec<Piece> {
    let (mut lines, mut numbers, mut counted) = (line::classify(text), Vec::new(), (0, 1));
    for found in pattern.find_iter(text) {
        counted = (
            found.start(),
            counted.1 + text[counted.0..found.start()].matches('\n').count() as u64,
        );
        numbers.push(counted.1);
    }
    let is_matched = |line: &Line| numbers.binary_search(&line.number).is_ok();
    let wording = |line: &Line| line.text.replace(char::is_numeric, "");
    let first = lines.iter().find(|line| is_matched(line)).map(wording);
    if numbers.len() > 1
        && lines.iter().filter(|line| is_matched(line)).all(|line| Some(wording(line)) == first)
    {
        let markers =
            lines.iter_mut().filter(|line| is_matched(line) && line.kind == Kind::Heading);
        markers.for_each(|line| line.kind = Kind::Rule);
    }
    let start = |&number: &u64| lines.partition_point(|line| line.number < number);
    cut(&lines, &numbers.iter().map(start).collect::<Vec<_>>())
}

/// The articles that start at these indices, and whatever stands before the first.
fn cut(lines: &[Line], starts: &[usize]) -> Vec<Piece> {
    let bounds: Vec<usize> =
        [0].into_iter().chain(starts.iter().copied()).chain([lines.len()]).collect();
    let parts: Vec<&[Line]> = bounds.windows(2).map(|pair| &lines[pair[0]..pair[1]]).collect();

    let are_bodies = parts[1..].iter().any(|part| has_prose(part));
    let piece = |(at, part): (usize, &&[Line])| {
        let first = part.iter().find(|line| line.kind != Kind::Rule)?;
        let is_cover = at == 0 && are_bodies && !has_prose(part);
        Some(Piece { line: first.number, article: article(part), is_cover })
    };
    parts.iter().enumerate().filter_map(piece).collect()
}

fn article(lines: &[Line]) -> Article {
    let (mut article, mut title, mut text) = (Article::default(), "", Vec::new());
    let head = lines.iter().take(HEAD_LINES).take_while(|line| line.kind != Kind::Prose).count();
    for (at, line) in lines.iter().enumerate() {
        match line.kind {
            Kind::Rule | Kind::Code => {}
            Kind::Labelled(Role::Title) if title.is_empty() => title = line.value(),
            Kind::Labelled(Role::Text) => text.push(line.value()),
            Kind::Labelled(Role::Date) if article.written.is_none() => {
                article.date_by(line.value())
            }
            Kind::Labelled(Role::Url) if article.url.is_none() => {
                article.url = Some(line.value().into())
            }
            Kind::Labelled(Role::Outlet) if article.outlet.is_none() => {
                article.outlet = Some(line.value().into())
            }
            Kind::Labelled(Role::Id) if at < head => article.id = line.value().into(),
            Kind::Counter if at < head => {}
            Kind::Url if at < head && article.url.is_none() => article.url = Some(line.text.into()),
            Kind::Dateline | Kind::Date if at < head && article.written.is_none() => {
                line.date().inspect(|&written| article.set_written(written));
                article.outlet = article.outlet.take().or(line.outlet().map(String::from));
            }
            _ => text.push(line.text),
        }
    }
    let Article { text, has_own_title, .. } = Article::from_title_and_body(title, &text.join("\n"));
    Article { text, has_own_title, ..article }
}
