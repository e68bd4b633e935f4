//! One sheet's cells, as a user sees them.

use super::package::Layout;
use crate::grid::Row;
use crate::limits::{MAX_CELLS, MAX_WORKBOOK_BYTES};
use crate::{Cell, Error, Place};
use calamine::{Data, Dimensions, Reader, Sheets};
use jiff::SignedDuration;
use std::io::Cursor;

pub(crate) struct Sheet {
    pub place: Place,
    /// Without blank rows.
    pub rows: Vec<Row>,
    pub error_cells: usize,
    pub hidden_rows: usize,
    /// The row and column of each formula that has no stored value.
    pub uncalculated: Vec<(u64, usize)>,
}

/// What the rows take in memory, which far-off cells and shared strings make larger than the file.
#[derive(Default)]
pub(super) struct Budget {
    cells: usize,
    text_bytes: u64,
}

impl Budget {
    fn put(
        &mut self,
        row: &mut Row,
        column: usize,
        cell: Cell,
        place: &Place,
    ) -> Result<(), Error> {
        let width = row.cells.len().max(column.saturating_add(1));
        self.cells = self.cells.saturating_add(width - row.cells.len());
        self.text_bytes += cell.text().len() as u64;
        if self.cells > MAX_CELLS {
            return Err(place.too_many_cells());
        }
        if self.text_bytes > MAX_WORKBOOK_BYTES {
            return Err(place.too_large("the workbook's text", MAX_WORKBOOK_BYTES));
        }
        row.cells.resize(width, Cell::Empty);
        row.cells[column] = cell;
        Ok(())
    }
}

impl Sheet {
    pub fn new(place: Place, rows: Vec<Row>) -> Self {
        Self { place, rows, error_cells: 0, hidden_rows: 0, uncalculated: Vec::new() }
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }

    pub(super) fn read(
        book: &mut Sheets<Cursor<&[u8]>>,
        name: &str,
        layout: &Layout,
        place: Place,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let mut sheet = Self::new(place.clone(), Vec::new());
        let damaged = |cause: calamine::Error| place.damaged_workbook(cause);
        let merged = if let Sheets::Xlsx(book) = book {
            // Cell by cell, since one far-off cell would make a whole range huge.
            let mut cells = book.worksheet_cells_reader(name).map_err(|e| damaged(e.into()))?;
            // Some writers store 0 or nothing for every formula. These are the columns where all have that.
            let mut stand_ins = std::collections::BTreeMap::new();
            while let Some(cell) =
                cells.next_cell_with_formula_metadata().map_err(|e| damaged(e.into()))?
            {
                let value = Data::from(cell.value);
                if cell.formula.is_some() && value == Data::Empty {
                    sheet.uncalculated.push((u64::from(cell.pos.0) + 1, cell.pos.1 as usize));
                }
                if cell.formula.is_some() {
                    let is_stand_in = matches!(&*value.to_string(), "" | "0");
                    let first = stand_ins
                        .entry(cell.pos.1 as usize)
                        .or_insert(Some(u64::from(cell.pos.0) + 1));
                    *first = first.filter(|_| is_stand_in);
                }
                sheet.add(cell.pos, value, budget)?;
            }
            sheet
                .uncalculated
                .extend(stand_ins.into_iter().filter_map(|(column, row)| Some((row?, column))));
            drop(cells);
            book.merge_cells_by_sheet_name(name).map_err(|e| damaged(e.into()))?
        } else {
            let range = book.worksheet_range(name).map_err(damaged)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, column, value) in range.used_cells() {
                sheet.add((top + row as u32, left + column as u32), value.clone(), budget)?;
            }
            match book {
                Sheets::Xls(book) => {
                    book.merge_cells_by_sheet_name(name).map_err(|e| damaged(e.into()))?
                }
                _ => layout.merged.clone(),
            }
        };
        merged.iter().try_for_each(|area| sheet.fill_down(area, budget))?;
        sheet.hidden_rows = sheet.rows.iter().filter(|row| layout.hides(row.number)).count();
        Ok(sheet)
    }

    fn add(
        &mut self,
        (row, column): (u32, u32),
        value: Data,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        self.error_cells += usize::from(matches!(value, Data::Error(_)));
        let (number, cell) = (u64::from(row) + 1, to_cell(value));
        if !cell.is_blank() {
            let blank = Row { number, line: number, cells: Vec::new(), is_remark: false };
            let mut row = self.rows.pop_if(|row| row.number == number).unwrap_or(blank);
            budget.put(&mut row, column as usize, cell, &self.place)?;
            self.rows.push(row);
        }
        Ok(())
    }

    /// A merged cell's value holds for each of its rows. Across columns it is a title, and stays one.
    fn fill_down(&mut self, area: &Dimensions, budget: &mut Budget) -> Result<(), Error> {
        let (top, bottom, column) =
            (u64::from(area.start.0) + 1, u64::from(area.end.0) + 1, area.start.1 as usize);
        let first = self.rows.partition_point(|row| row.number < top);
        let Some((head, below)) =
            self.rows[first..].split_first_mut().filter(|(head, _)| head.number == top)
        else {
            return Ok(());
        };
        let mut rows = below.iter_mut().take_while(|row| row.number <= bottom);
        rows.try_for_each(|row| budget.put(row, column, head.cell(column).clone(), &self.place))
    }
}

fn to_cell(value: Data) -> Cell {
    /// Floats hold every whole number up to this.
    const MAX_EXACT: f64 = (1u64 << 53) as f64;
    /// The serial number of 10000-01-01, where Excel's calendar ends.
    const END_OF_DAYS: f64 = 2_958_466.0;
    match value {
        Data::Empty | Data::Error(_) => Cell::Empty,
        Data::Int(number) => Cell::json(number),
        Data::Float(x) if x.fract() == 0.0 && x.abs() < MAX_EXACT => Cell::json(x as i64),
        Data::Float(x) => Cell::json(x),
        Data::Bool(flag) => Cell::json(flag),
        Data::String(text) | Data::DateTimeIso(text) => text.into(),
        Data::DurationIso(text) => {
            text.parse().map_or(text.into(), |time: SignedDuration| clock(time.as_secs()))
        }
        Data::DateTime(time) if (0.0..1.0).contains(&time.as_f64()) => {
            clock((time.as_f64() * 86_400.0).round() as i64)
        }
        Data::DateTime(time)
            if time.is_datetime() && (1.0..END_OF_DAYS).contains(&time.as_f64()) =>
        {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let date = format!("{year:04}-{month:02}-{day:02}");
            match (hour, minute, second) {
                (0, 0, 0) => date.into(),
                _ => format!("{date}T{hour:02}:{minute:02}:{second:02}").into(),
            }
        }
        Data::DateTime(time) => Cell::json(time.as_f64()),
    }
}

/// A time of day, as a sheet shows it.
fn clock(seconds: i64) -> Cell {
    let shown = format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    shown.strip_suffix(":00").unwrap_or(&shown).into()
}
