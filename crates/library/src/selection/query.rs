//! The one grammar for queries.

use memchr::memmem::Finder;
use shiwake_tokenizer::Settings;
use std::str::FromStr;
use std::sync::LazyLock;

/// Deeper brackets than any person writes could exhaust the stack.
const MAX_DEPTH: usize = 50;

/// Text without its differences of width and case.
pub(crate) fn searchable(text: &str) -> String {
    static WIDTH_AND_CASE: LazyLock<Settings> =
        LazyLock::new(|| Settings { clean: false, ..Settings::default() });
    WIDTH_AND_CASE.normalize(text)
}

/// Words that must all be there, with `OR`, `-word`, `"a phrase"` and parentheses.
///
/// A word is found anywhere, inside longer words too, whatever its width and case. `OR` joins its
/// two neighbours, so `決算 トヨタ OR ホンダ` needs 決算 and one of the firms.
#[derive(Clone, Debug)]
pub struct TextQuery {
    root: Node,
    written: String,
}

#[derive(Clone, Debug)]
enum Node {
    Word(Box<Finder<'static>>),
    Not(Box<Node>),
    All(Vec<Node>),
    Any(Vec<Node>),
}

impl Node {
    fn matches(&self, text: &[u8]) -> bool {
        match self {
            Self::Word(word) => word.find(text).is_some(),
            Self::Not(node) => !node.matches(text),
            Self::All(nodes) => nodes.iter().all(|node| node.matches(text)),
            Self::Any(nodes) => nodes.iter().any(|node| node.matches(text)),
        }
    }

    fn wanted_words(&self) -> Vec<String> {
        match self {
            Self::Word(word) => vec![String::from_utf8_lossy(word.needle()).into_owned()],
            Self::Not(_) => Vec::new(),
            Self::All(nodes) | Self::Any(nodes) => {
                nodes.iter().flat_map(Self::wanted_words).collect()
            }
        }
    }
}

impl TextQuery {
    /// Whether `text` matches.
    pub fn matches(&self, text: &str) -> bool {
        self.matches_searchable(searchable(text).as_bytes())
    }

    pub(crate) fn matches_searchable(&self, text: &[u8]) -> bool {
        self.root.matches(text)
    }

    /// Its words and phrases, but for those that it leaves out, without width and case.
    pub(crate) fn wanted_words(&self) -> Vec<String> {
        self.root.wanted_words()
    }

    pub(crate) fn and(self, other: Self) -> Self {
        let written = format!("{} {}", self.written, other.written);
        Self { root: Node::All(vec![self.root, other.root]), written }
    }
}

impl std::fmt::Display for TextQuery {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(&self.written)
    }
}

impl FromStr for TextQuery {
    type Err = String;

    fn from_str(query: &str) -> Result<Self, String> {
        let parsed = tokens(query).and_then(|tokens| {
            let mut parser = Parser { tokens: tokens.into_iter().peekable() };
            let all = parser.all(0)?;
            match parser.tokens.next() {
                Some((at, _)) => Err((at, "this ) closes nothing")),
                None if all.is_empty() => Err((0, "the query has no word")),
                None => Ok(Self { root: Node::All(all), written: query.trim().to_owned() }),
            }
        });
        parsed.map_err(|(at, cause)| format!("{cause}, at character {} of {query:?}", at + 1))
    }
}

#[derive(Debug, PartialEq)]
enum Token {
    Word(String),
    Or,
    Minus,
    Open,
    Close,
}

/// The number of characters before a fault, and its cause.
type Fault = (usize, &'static str);

fn is_quote(letter: char) -> bool {
    matches!(letter, '"' | '＂' | '“' | '”')
}

fn tokens(query: &str) -> Result<Vec<(usize, Token)>, Fault> {
    let ends_word =
        |c: char| c.is_whitespace() || is_quote(c) || matches!(c, '(' | ')' | '（' | '）');
    let (mut letters, mut tokens) = (query.chars().enumerate().peekable(), Vec::new());
    while let Some((at, letter)) = letters.next() {
        let mut rest_until = |ends: &dyn Fn(char) -> bool| -> String {
            std::iter::from_fn(|| letters.next_if(|&(_, next)| !ends(next)))
                .map(|(_, c)| c)
                .collect()
        };
        let token = match letter {
            '(' | '（' => Token::Open,
            ')' | '）' => Token::Close,
            _ if letter.is_whitespace() => continue,
            _ if is_quote(letter) => {
                let phrase = rest_until(&is_quote);
                letters.next().ok_or((at, "this quotation mark is never closed"))?;
                if phrase.trim().is_empty() {
                    return Err((at, "there is nothing between these quotation marks"));
                }
                Token::Word(searchable(&phrase))
            }
            '-' | '－' | '−' => match letters.peek() {
                Some((_, next)) if !next.is_whitespace() => Token::Minus,
                _ => return Err((at, "a - must stand right before the word to leave out")),
            },
            _ => match format!("{letter}{}", rest_until(&ends_word)).as_str() {
                "OR" | "ＯＲ" => Token::Or,
                // People write it, and it is what a space means.
                "AND" | "ＡＮＤ" => continue,
                "NOT" | "ＮＯＴ" => Token::Minus,
                word => Token::Word(searchable(word)),
            },
        };
        tokens.push((at, token));
    }
    Ok(tokens)
}

struct Parser {
    tokens: std::iter::Peekable<std::vec::IntoIter<(usize, Token)>>,
}

impl Parser {
    /// The parts up to the next closing bracket.
    fn all(&mut self, depth: usize) -> Result<Vec<Node>, Fault> {
        let mut parts = Vec::new();
        while let Some(first) = self.tokens.next_if(|(_, token)| *token != Token::Close) {
            let mut choices = vec![self.one(first, depth)?];
            while let Some((at, _)) = self.tokens.next_if(|(_, token)| *token == Token::Or) {
                choices.push(self.following(depth, (at, "OR has no word after it"))?);
            }
            parts.push(if choices.len() == 1 { choices.remove(0) } else { Node::Any(choices) });
        }
        Ok(parts)
    }

    fn following(&mut self, depth: usize, missing: Fault) -> Result<Node, Fault> {
        let next = self.tokens.next_if(|(_, token)| !matches!(token, Token::Or | Token::Close));
        self.one(next.ok_or(missing)?, depth)
    }

    fn one(&mut self, (at, token): (usize, Token), depth: usize) -> Result<Node, Fault> {
        if depth > MAX_DEPTH {
            return Err((at, "the query is nested too deeply"));
        }
        match token {
            Token::Word(word) => Ok(Node::Word(Finder::new(&word).into_owned().into())),
            Token::Minus => Ok(Node::Not(
                self.following(depth + 1, (at, "there is no word to leave out"))?.into(),
            )),
            Token::Open => {
                let all = self.all(depth + 1)?;
                self.tokens.next().ok_or((at, "this ( is never closed"))?;
                if all.is_empty() {
                    Err((at, "there is nothing in these brackets"))
                } else {
                    Ok(Node::All(all))
                }
            }
            Token::Or | Token::Close => Err((at, "OR has no word before it")),
        }
    }
}
