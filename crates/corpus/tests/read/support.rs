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
