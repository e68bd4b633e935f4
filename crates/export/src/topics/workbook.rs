//! The workbook that a user reads, corrects and gives back.

use crate::Output;
use crate::rows::{Header, fields};
use crate::sheet::{Sheet, failed, workbook};
use rust_xlsxwriter::{DataValidation, Formula};
use serde_json::json;
use shiwake_library::result_fields::CORRECTION;
use shiwake_library::{Cell, Error, Fields, Fit, TopicRow};

/// A row with its text and its correction. One that the fit has learned is in the cluster by now,
/// and a column of the user's with that name is kept under another.
fn correctable(mut row: TopicRow, fit: &Fit) -> Result<Fields, Error> {
    row.input.with_text = true;
    let (mut cells, mut correction) = (fields(&row)?, Cell::Empty);
    if let Some(at) = cells.0.iter().position(|(name, _)| shiwake_library::fold(name) == CORRECTION)
    {
        if !row.input.article.is_result {
            cells.0[at].0 = format!("input_{CORRECTION}").into();
        } else if fit.was_taught_by(CORRECTION) {
            cells.0.remove(at);
        } else {
            correction = cells.0.remove(at).1;
        }
    }
    let after_title = cells.names().position(|name| &**name == "title").map_or(0, |at| at + 1);
    cells.0.insert(after_title, (CORRECTION.into(), correction));
    Ok(cells)
}

/// Each article's row in the sheet: the doubtful first, and those that fit no category last.
fn sheet_rows(fit: &Fit) -> Vec<u32> {
    let assignments = fit.assignments();
    let mut order: Vec<usize> = (0..assignments.len()).collect();
    // The workbook comes back with the same embeddings, so then its rows must stay in order.
    if !fit.uses_embeddings() && assignments.iter().any(|found| found.confidence.is_some()) {
        let rank = |at: usize| {
            (
                assignments[at].novel || assignments[at].cluster.is_none(),
                assignments[at].confidence.unwrap_or(1.0),
            )
        };
        order.sort_by(|&a, &b| rank(a).0.cmp(&rank(b).0).then(rank(a).1.total_cmp(&rank(b).1)));
    }
    let mut rows = vec![0; order.len()];
    order.into_iter().zip(1..).for_each(|(position, row)| rows[position] = row);
    rows
}

pub(super) fn write(fit: &Fit, out: Output) -> Result<(), Error> {
    let (mut header, mut result, mut rows) =
        (Header::default(), Sheet::default(), sheet_rows(fit).into_iter());
    fit.for_each_shape(|row| header.add(&correctable(row, fit).unwrap_or_default()));
    result.push(&header.cells())?;
    fit.for_each_row(|row| {
        result.put(rows.next().unwrap_or_default(), &header.arrange(correctable(row, fit)?)?)
    })?;
    result.note_cuts(fit.session());

    let clusters = fit.cluster_summaries();
    if let Some(column) =
        header.names.iter().position(|name| &**name == CORRECTION).filter(|_| result.rows > 1)
    {
        // A name that is not on the list makes a new category, so it is no error.
        let names = Formula::new(format!("=clusters!$B$2:$B${}", clusters.len() + 1));
        let offer = DataValidation::new().allow_list_formula(names).show_error_message(false);
        result
            .cells
            .add_data_validation(1, column as u16, result.rows - 1, column as u16, &offer)
            .map_err(failed)?;
    }
    let summary = clusters.iter().map(|c| json!({ "cluster": c.id, "name": c.name, "size": c.size, "keywords": c.keywords.join(" "), "subject": c.subject }));
    let mut sheets = vec![result.finish("result")?, Sheet::of_rows(summary)?.finish("clusters")?];
    if let Some(cross) = fit.cross_table() {
        let mut sheet = Sheet::default();
        sheet.push(
            &[&cross.column]
                .into_iter()
                .chain(clusters.iter().map(|c| &c.name))
                .map(|name| name.as_str().into())
                .collect::<Vec<_>>(),
        )?;
        for (at, value) in cross.values.iter().enumerate() {
            sheet.push(
                &[value.as_str().into()]
                    .into_iter()
                    .chain(cross.counts.iter().map(|counts| Cell::from(counts[at] as u64)))
                    .collect::<Vec<_>>(),
            )?;
        }
        sheets.push(sheet.finish("cross_table")?);
    }
    workbook(out, sheets)
}
