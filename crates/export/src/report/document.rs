//! The articles that a report lists: as data for its script, as CSV, and as an index of terms.

use super::privacy::Paths;
use crate::ReportOptions;
use crate::rows::{BOM, Header, fields, write_record};
use crate::text::excerpt;
use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::GzEncoder};
use serde::Serialize;
use shiwake_library::{Article, Cell, Error, Fields, Listing, TermIndex, rounded};
use std::fmt::Write as _;
use std::io::{self, Write};

/// One listed article or row.
#[derive(Debug, Default, Serialize)]
pub(super) struct Document {
    /// What the script and the CSV both have. Empty cells are left out.
    #[serde(flatten)]
    cells: Fields,
    /// The user's own columns.
    #[serde(skip_serializing_if = "is_empty")]
    pub own: Fields,
    /// Its value in the cross-table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// The place in the list of the article that it repeats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub original: Option<usize>,
    /// Its place on the map.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub place: Option<[f64; 2]>,
    /// What only the script needs.
    #[serde(flatten)]
    pub hints: Fields,
}

fn is_empty(fields: &Fields) -> bool {
    fields.0.is_empty()
}

impl Document {
    /// Ids are text, since a script's numbers cannot hold them all.
    pub fn new(id: &Cell, result: &impl Serialize, paths: &Paths) -> Self {
        let mut cells = fields(result).unwrap_or_default();
        cells.0.retain(|(_, cell)| !cell.text().is_empty());
        cells.0.insert(0, ("id".into(), paths.shorten(id.text()).into()));
        Self { cells, ..Self::default() }
    }

    pub fn of_article(
        article: &Article,
        result: &impl Serialize,
        paths: &Paths,
        options: &ReportOptions,
    ) -> Self {
        let mut document = Self::new(&article.id, result, paths);
        let cells = [
            ("title", Some(Cell::from(&*article.headline()))),
            ("date", article.date.map(|date| date.to_string().into())),
            ("time", article.time.map(|time| time.strftime("%H:%M").to_string().into())),
            ("url", article.url.as_deref().map(Cell::from)),
            ("source", article.row.map(|_| paths.shorten(&article.source).into())),
            ("row", article.row.map(Cell::from)),
            ("excerpt", Some(excerpt(article).into())),
            ("text", options.full_text.then(|| article.text.as_str().into())),
        ];
        document.cells.0.extend(
            cells.into_iter().filter_map(|(name, cell)| {
                Some((name.into(), cell.filter(|cell| !cell.is_blank())?))
            }),
        );
        let own = options.columns.iter().filter_map(|name| {
            Some((name.as_str().into(), article.fields.get(name)?.text().into()))
        });
        Self { own: Fields(own.collect()), ..document }
    }

    pub fn at(self, place: Option<[f32; 2]>) -> Self {
        Self { place: place.map(|place| place.map(rounded)), ..self }
    }

    fn row(&self) -> Fields {
        let own = self.own.0.iter().map(|(name, cell)| {
            let is_taken = shiwake_library::is_own_field(name)
                || ["title", "date", "time", "url", "source", "row", "excerpt", "text"]
                    .contains(&&**name);
            (if is_taken { format!("input_{name}").into() } else { name.clone() }, cell.clone())
        });
        Fields(self.cells.0.iter().cloned().chain(own).collect())
    }
}

/// The documents of a page, and what its script unpacks when it needs them.
#[derive(Debug, Default, Serialize)]
pub(super) struct Documents {
    documents: Vec<Document>,
    /// A JSON list of the header and each document's line.
    packed_csv: String,
    /// A line per term: its spellings, a tab, and the gaps between its documents.
    packed_index: String,
}

impl Documents {
    /// `original` is a position in the input here, and becomes a place in the list.
    pub fn of_listing(listing: Listing<Document>, options: &ReportOptions) -> Result<Self, Error> {
        let is_there = |name: &&String| {
            listing.articles.iter().any(|listed| listed.article.fields.get(name).is_some())
        };
        if let Some(name) =
            options.columns.iter().find(|name| !is_there(name) && !listing.articles.is_empty())
        {
            return Err(Error::Request(format!(
                "`report_columns` {name}: no article has such a column"
            )));
        }
        let positions: Vec<usize> = listing.articles.iter().map(|listed| listed.position).collect();
        let listed = |document: Document| Document {
            original: document.original.and_then(|at| positions.binary_search(&at).ok()),
            ..document
        };
        Self::new(
            listing.articles.into_iter().map(|article| listed(article.result)).collect(),
            &listing.index,
        )
    }

    pub fn new(mut documents: Vec<Document>, index: &TermIndex) -> Result<Self, Error> {
        let (csv, index) = rayon::join(
            || {
                Ok::<_, Error>(packed(
                    &serde_json::to_vec(&csv_lines(&documents)?).map_err(io::Error::from)?,
                )?)
            },
            || packed(index_lines(index).as_bytes()),
        );
        // The script knows the names, and the page must stay small enough to mail.
        documents
            .iter_mut()
            .for_each(|document| document.cells.0.retain(|(name, _)| &**name != "cluster_name"));
        Ok(Self { documents, packed_csv: csv?, packed_index: index? })
    }
}

fn csv_lines(documents: &[Document]) -> Result<Vec<String>, Error> {
    let (rows, mut header) =
        (documents.iter().map(Document::row).collect::<Vec<_>>(), Header::default());
    // The fullest row comes first, so that a column that few have stands in its place.
    rows.iter()
        .max_by_key(|row| row.0.len())
        .into_iter()
        .chain(&rows)
        .for_each(|row| header.add(row));
    let (mut writer, mut ends) = (csv::Writer::from_writer(BOM.as_bytes().to_vec()), vec![0]);
    for cells in
        [Ok(header.cells())].into_iter().chain(rows.into_iter().map(|row| header.arrange(row)))
    {
        write_record(&mut writer, &cells?, false)?;
        writer.flush()?;
        ends.push(writer.get_ref().len());
    }
    Ok(ends
        .windows(2)
        .map(|line| String::from_utf8_lossy(&writer.get_ref()[line[0]..line[1]]).into_owned())
        .collect())
}

fn index_lines(index: &TermIndex) -> String {
    let mut lines = String::new();
    for (spellings, holders) in &index.terms {
        lines.push_str(&spellings.join(" "));
        let gaps = holders
            .iter()
            .zip([&0].into_iter().chain(holders))
            .map(|(holder, before)| holder - before);
        gaps.enumerate()
            .for_each(|(at, gap)| _ = write!(lines, "{}{gap:x}", if at == 0 { '\t' } else { ' ' }));
        lines.push('\n');
    }
    lines
}

fn packed(bytes: &[u8]) -> io::Result<String> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(4));
    encoder.write_all(bytes)?;
    Ok(BASE64_STANDARD.encode(encoder.finish()?))
}
