use std::{fs, io::Write, path::PathBuf};

use flate2::{Compression, write::GzEncoder};
use shiwake_corpus::{Article, Corpus, Error, ReadOptions};

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn open(&self, name: &str, options: ReadOptions) -> Result<Corpus, Error> {
        Corpus::open(&[self.path(name)], options)
    }

    pub fn read(&self, name: &str) -> Result<Vec<Article>, Error> {
        all(&self.open(name, ReadOptions::default())?)
    }
}

pub fn all(corpus: &Corpus) -> Result<Vec<Article>, Error> {
    Ok(corpus.batches().collect::<Result<Vec<_>, _>>()?.concat())
}

pub fn read_with(
    name: &str,
    bytes: impl AsRef<[u8]>,
    options: ReadOptions,
) -> Result<Vec<Article>, Error> {
    let folder = Folder::new();
    folder.write(name, bytes);
    all(&folder.open(name, options)?)
}

pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Vec<Article>, Error> {
    read_with(name, bytes, ReadOptions::default())
}

pub fn texts(articles: Result<Vec<Article>, Error>) -> Vec<String> {
    articles.unwrap().into_iter().map(|article| article.text).collect()
}

pub fn skip_bad() -> ReadOptions {
    ReadOptions { skip_bad: true, ..ReadOptions::default() }
}

#[track_caller]
pub fn assert_fails<T: std::fmt::Debug>(result: Result<T, Error>, parts: &[&str]) {
    let message = result.unwrap_err().to_string();
    for part in parts {
        assert!(message.contains(part), "{part:?} is not in: {message}");
    }
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn cp932(text: &str) -> Vec<u8> {
    encoding_rs::SHIFT_JIS.encode(text).0.into()
}

/// A workbook of named sheets, each given as lines of comma-separated cells.
pub fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    for (name, lines) in sheets {
        let sheet = book.add_worksheet().set_name(*name).unwrap();
        for (row, line) in (0..).zip(lines.lines()) {
            for (column, cell) in (0..).zip(line.split(',')) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number).unwrap(),
                    Err(_) => sheet.write(row, column, cell).unwrap(),
                };
            }
        }
    }
    book.save_to_buffer().unwrap()
}

/// The articles of a file, and all that is said of how it was read.
pub fn read_noted(name: &str, bytes: impl AsRef<[u8]>) -> (Vec<Article>, String) {
    let folder = Folder::new();
    folder.write(name, bytes);
    let corpus = folder.open(name, ReadOptions::default()).unwrap();
    let articles = all(&corpus).unwrap();
    let skipped = corpus.skipped().into_iter().map(|skipped| skipped.reason);
    (
        articles,
        corpus
            .notes()
            .iter()
            .map(ToString::to_string)
            .chain(skipped)
            .collect::<Vec<_>>()
            .join("\n"),
    )
}

/// An article's day and time, as a row has them.
pub fn moment(article: &Article) -> String {
    let time = article.time.map(|time| time.strftime(" %H:%M").to_string());
    article.date.map(|date| date.to_string()).unwrap_or_default() + &time.unwrap_or_default()
}

/// Model-written headlines and leads.
pub const NEWS: [(&str, &str); 4] = [
    (
        "港の倉庫で火災 資材が焼ける",
        "港の倉庫から火が出て、保管していた資材が焼けた。消防が原因を調べている。",
    ),
    (
        "市議会が給食の無償化を可決",
        "市議会は本会議で、小学校の給食を無償にする条例を賛成多数で可決した。",
    ),
    ("山あいの駅に新しい待合室", "山あいの無人駅に木造の待合室ができ、住民が完成を祝った。"),
    (
        "地元の酒蔵が輸出を倍増へ",
        "老舗の酒蔵は、欧州向けの輸出を三年で倍に増やす計画を明らかにした。",
    ),
];

pub fn news_texts() -> Vec<String> {
    NEWS.iter().map(|(title, body)| format!("{title}\n{body}")).collect()
}
