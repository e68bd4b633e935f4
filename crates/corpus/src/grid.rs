//! Rows of cells, from CSV or a workbook, for articles and numeric tables alike.

pub(crate) mod article_header;
pub(crate) mod delimited;
pub(crate) mod header;
pub(crate) mod workbook;

use crate::{Cell, fold};
use crate::{Error, Place, records::Record};

const NOTE_OPENINGS: [&str; 12] =
    ["※", "*", "#", "(注", "注", "出典", "出所", "資料", "備考", "(出", "source", "note"];

#[derive(Clone)]
pub(crate) struct Row {
    /// As a spreadsheet numbers it.
    pub number: u64,
    /// As an editor numbers it, which differs after a quoted line break.
    pub line: u64,
    pub cells: Vec<Cell>,
    /// Whether it is known to be a remark below the table.
    pub is_remark: bool,
}

impl Row {
    pub fn of(record: &Record, place: &Place) -> Result<Self, Error> {
        let (text, mut start) = (record.text(place)?, 0);
        let cell = |&end: &usize| {
            text.get(std::mem::replace(&mut start, end)..end).unwrap_or_default().into()
        };
        Ok(Self {
            number: record.number,
            line: record.line,
            is_remark: record.is_below_fence,
            cells: record.cell_ends.iter().map(cell).collect(),
        })
    }

    pub fn cell(&self, column: usize) -> &Cell {
        self.cells.get(column).unwrap_or(&Cell::Empty)
    }

    /// The columns that hold something.
    pub fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|&column| !self.cells[column].is_blank())
    }

    /// The column of the row's only cell, if that opens as a note below a table does.
    pub fn note_column(&self) -> Option<usize> {
        if self.is_remark {
            return Some(0);
        }
        let mut filled = self.filled();
        let column = filled.next().filter(|_| filled.next().is_none())?;
        let opening = fold(&self.cell(column).text().chars().take(16).collect::<String>());
        // 注目の新人 and Notebook are not notes: an opening word must stand by itself.
        let opens = |note: &&str| {
            let is_word = note.starts_with(char::is_alphabetic);
            let rest = opening
                .strip_prefix(note)
                .map(|rest| rest.trim_start_matches(['s', '記', '釈', '意']));
            rest.is_some_and(|rest| !is_word || !rest.starts_with(char::is_alphabetic))
        };
        NOTE_OPENINGS.iter().any(opens).then_some(column)
    }

    /// Fails if a value lies beyond the header, as when a delimiter in the text is not quoted.
    pub fn check_width(&self, width: usize, place: &Place) -> Result<(), Error> {
        match self.filled().last() {
            Some(last) if last >= width => Err(place.at(self.line).broken(format!(
                "{} cells under a header of {width}; quote cells that hold the delimiter",
                last + 1
            ))),
            _ => Ok(()),
        }
    }
}
