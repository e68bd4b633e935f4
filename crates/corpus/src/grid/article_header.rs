//! Finds the header of articles among the titles and notes at the top of a grid.

use super::{Row, header::HEAD_ROWS};
use crate::columns::content::{Content, Profile};
use crate::columns::names::Role;
use crate::{Cell, Error, Place, ReadOptions};

/// The number of roles that a row names, or zero if it names no text and no title.
pub(crate) fn named_roles(cells: &[Cell], options: &ReadOptions) -> usize {
    let named =
        Role::ALL.map(|role| cells.iter().any(|cell| role.is_named_by(cell.text(), options)));
    if named[..2].contains(&true) { named.iter().filter(|&&is_named| is_named).count() } else { 0 }
}

/// The index of the header; `None` if there is no row.
pub(crate) fn find(
    rows: &[Row],
    options: &ReadOptions,
    place: &Place,
) -> Result<Option<usize>, Error> {
    let rows = &rows[..rows.len().min(4 * HEAD_ROWS)];
    let scores = rows.iter().take(HEAD_ROWS).map(|row| named_roles(&row.cells, options));
    let candidates = scores.enumerate().filter(|&(at, score)| score > 0 && !is_data(rows, at));
    let by_name = candidates.reduce(|(at, score), (later, later_score)| {
        let was_a_title =
            later_score > score && rows[later].filled().count() > rows[at].filled().count();
        let is_second_row = later == at + 1 && later_score >= score.max(2);
        if was_a_title || is_second_row { (later, later_score) } else { (at, score) }
    });
    if let Some((at, _)) = by_name {
        return Ok(Some(at));
    }
    // Titles fill a cell or two. pandas leaves the header's first cell empty.
    let head = &rows[..rows.len().min(HEAD_ROWS)];
    let width = head.iter().map(|row| row.filled().count()).max().unwrap_or(0);
    let is_wide = |row: &Row| {
        row.filled().count() + usize::from(row.cell(0).is_blank() && row.cells.len() > 1) >= width
    };
    let Some(mut at) = head.iter().position(is_wide) else { return Ok(None) };
    let is_title = |at: usize| {
        width == 1 && rows.get(at + 1).is_some_and(|next| next.number > rows[at].number + 1)
    };
    if is_title(at)
        && rows.get(at + 1).is_some_and(|next| Content::of(next.cell(0)) == Some(Content::Word))
    {
        at += 1;
    }
    let profiles = profiles_below(rows, at);
    let stands_out = |(column, profile): (usize, &Profile)| {
        let cell = rows[at].cell(column);
        let recurs = rows[at + 1..].iter().any(|row| row.cell(column) == cell);
        match Content::of(cell) {
            Some(Content::Word) if profile.is_prose() => cell.text().chars().count() <= 12,
            Some(Content::Word | Content::Prose) if profile.is_category() => !recurs,
            Some(Content::Word | Content::Prose) => [Content::Number, Content::Date, Content::Link]
                .into_iter()
                .any(|kind| profile.is_mostly(kind)),
            _ => false,
        }
    };
    if options.text_column.is_none()
        && profiles.iter().any(Profile::is_prose)
        && !profiles.iter().enumerate().any(stands_out)
    {
        return Err(Error::NoHeader { place: place.clone() });
    }
    Ok(Some(at))
}

fn profiles_below(rows: &[Row], at: usize) -> Vec<Profile> {
    let profile = |column| Profile::of(rows[at + 1..].iter().map(|row| row.cell(column)));
    (0..rows[at].cells.len()).map(profile).collect()
}

/// Whether a row with a usual name in it is one more row of the table that began above it.
fn is_data(rows: &[Row], at: usize) -> bool {
    let (row, width) = (&rows[at], rows[at].filled().count());
    let alike_above = rows[..at].iter().rev().take_while(|above| above.filled().count() >= width);
    let alike_above: Vec<&Row> = alike_above.collect();
    if alike_above.is_empty() {
        return false;
    }
    let continues = |(column, profile): (usize, &Profile)| {
        let is_like_below = |row: &Row| match Content::of(row.cell(column)) {
            Some(Content::Prose) => profile.is_prose(),
            Some(kind) => kind != Content::Word && profile.is_mostly(kind),
            None => false,
        };
        let recurs =
            |below: &Row| below.cell(column) == row.cell(column) && below.cells != row.cells;
        is_like_below(row)
            || !row.cell(column).is_blank()
                && alike_above.iter().filter(|above| recurs(above)).count() >= 2
            || alike_above.iter().filter(|above| is_like_below(above)).count() >= 3
            || !row.cell(column).is_blank() && rows[at + 1..].iter().any(recurs)
    };
    profiles_below(rows, at).iter().enumerate().any(continues)
}
