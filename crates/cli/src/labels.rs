//! An article's label, or its value in a cross-table. Clustering never sees these.

use crate::output::text::plain;
use crate::status::first_few;
use anyhow::{Result, bail};
use shiwake_corpus::Article;
use shiwake_evaluation::Labels;
use std::path::{Component, Path};

#[derive(Debug)]
pub enum Labeller {
    Field(String),
    /// The folder at this depth of the path: the first at which the paths differ.
    Folder(usize),
    Prefix,
}

fn folders(article: &Article) -> impl Iterator<Item = Component<'_>> {
    let parent = Path::new(&*article.source).parent().unwrap_or(Path::new(""));
    parent.components().filter(|component| *component != Component::CurDir)
}

impl Labeller {
    /// What `name` means for these articles. A column of that name comes first.
    pub fn new(flag: &str, name: &str, articles: &[Article]) -> Result<Self> {
        if articles.iter().any(|article| article.field(name).is_some()) {
            return Ok(Self::Field(name.to_owned()));
        }
        match (name, articles.first()) {
            ("prefix", _) => Ok(Self::Prefix),
            ("folder", Some(first)) => {
                let shared =
                    |other| folders(first).zip(folders(other)).take_while(|(a, b)| a == b).count();
                Ok(Self::Folder(articles.iter().map(shared).min().unwrap_or(0)))
            }
            (_, first) => {
                let columns =
                    first.into_iter().flat_map(|article| &article.fields).map(|(key, _)| &**key);
                let choices: Vec<&str> = ["folder", "prefix"].into_iter().chain(columns).collect();
                bail!(
                    "{flag} {name}: no article has such a column; use one of {}",
                    first_few(choices.into_iter())
                )
            }
        }
    }

    pub fn label(&self, article: &Article) -> Option<String> {
        let label = match self {
            Self::Field(name) => plain(article.field(name)?).into_owned(),
            Self::Folder(depth) => {
                let folder = folders(article).take(depth + 1).last().unwrap_or(Component::CurDir);
                folder.as_os_str().to_string_lossy().into_owned()
            }
            Self::Prefix => {
                prefix(&Path::new(&*plain(&article.id)).file_stem()?.to_string_lossy()).to_owned()
            }
        };
        Some(label.trim().to_owned()).filter(|label| !label.is_empty())
    }
}

/// A file's name up to its number, or else up to its last `_` or `-`.
fn prefix(stem: &str) -> &str {
    const SEPARATORS: [char; 3] = ['_', '-', ' '];
    let numbered = stem
        .match_indices(SEPARATORS)
        .find(|&(at, _)| stem[at + 1..].starts_with(char::is_numeric));
    let end = numbered.map(|(at, _)| at).or(stem.rfind(SEPARATORS));
    end.map_or(stem.trim_end_matches(char::is_numeric), |end| &stem[..end])
}

/// The label of every article.
pub fn read_labels(name: &str, articles: &[Article]) -> Result<Labels> {
    let labeller = Labeller::new("--labels", name, articles)?;
    let label = |article: &Article| match (labeller.label(article), article.row) {
        (Some(label), _) => Ok(label),
        (None, Some(row)) => {
            bail!("{}: row {row} has no label under --labels {name}", article.source)
        }
        (None, None) => bail!("{} has no label under --labels {name}", article.source),
    };
    let labels = Labels::new(&articles.iter().map(label).collect::<Result<Vec<_>>>()?);
    if let [only] = &labels.names[..] {
        bail!(
            "--labels {name} gives every article the label `{only}`; use folder, prefix or a column that tells them apart"
        );
    }
    Ok(labels)
}
