//! A brief as a workbook that `desk mark` reads back. Each row stands alone, so it may be sorted.

use super::outline::{Outline, why};
use crate::sheet::{Sheet, failed, workbook};
use crate::{Lang, Output};
use rust_xlsxwriter::{DataValidation, Formula};
use shiwake_library::{BRIEF_COLUMNS, Brief, BriefStory, Cell, Clip, Error};
use shiwake_report::Wording;

const MARK: u16 = 2;
const MOVE_TO: u16 = 3;
const HEADLINE: u16 = 4;
const LISTED_WATCH: u16 = 11;
/// Room for what the user types.
const ANSWER_WIDTH: f64 = 12.0;

pub(super) fn write(brief: &Brief, wording: &Wording, out: Output) -> Result<(), Error> {
    let say = |key| wording.say(key, &[]);
    let [article, watch, mark, move_to, listed] =
        BRIEF_COLUMNS.map(|names| names[usize::from(out.lang == Lang::Ja)].to_owned());
    let [status, headline, outlet, date, reason, excerpt, story] =
        ["status", "headline", "outlet", "date", "why", "excerpt", "story_number"].map(say);
    let mut sheet = Sheet::default();
    sheet.push(
        &[
            watch, status, mark, move_to, headline, outlet, date, reason, excerpt, story, article,
            listed,
        ]
        .map(Cell::from),
    )?;

    for section in &brief.sections {
        let watch = section.watch.as_deref().unwrap_or_default();
        let push = |sheet: &mut Sheet, clip: &Clip, story: Option<&BriefStory>| {
            let moment =
                [clip.date.map(|day| day.to_string()), clip.time.clone()].into_iter().flatten();
            sheet.push(&[
                watch.into(),
                say(story.map_or("maybes", |story| story.status)).into(),
                Cell::default(),
                Cell::default(),
                clip.title.as_str().into(),
                clip.outlet.as_deref().unwrap_or_default().into(),
                moment.collect::<Vec<_>>().join(" ").into(),
                why(clip, wording).unwrap_or_default().into(),
                clip.excerpt.as_str().into(),
                clip.story.into(),
                clip.article.into(),
                watch.into(),
            ])?;
            clip.url.iter().for_each(|url| sheet.link(sheet.rows - 1, HEADLINE, url, &clip.title));
            Ok::<(), Error>(())
        };
        for story in &section.stories {
            sheet.open_group()?;
            story.articles.iter().try_for_each(|clip| push(&mut sheet, clip, Some(story)))?;
        }
        section.maybes.iter().try_for_each(|clip| push(&mut sheet, clip, None))?;
    }

    let (last_row, about_name) = (sheet.rows - 1, say("about_sheet"));
    let about = about(brief, wording)?;
    let mut rows = sheet.finish(&say("brief"))?;
    if last_row > 0 && !brief.watches.is_empty() {
        let answers = if out.lang == Lang::Ja { ["○", "×"] } else { ["yes", "no"] };
        let names = Formula::new(format!("'{about_name}'!$B$2:$B${}", brief.watches.len() + 1));
        let choices = [
            (
                MARK,
                DataValidation::new()
                    .allow_list_strings(&answers)
                    .map_err(failed)?
                    .show_error_message(false),
            ),
            (MOVE_TO, DataValidation::new().allow_list_formula(names)),
        ];
        for (column, choice) in choices {
            rows.add_data_validation(1, column, last_row, column, &choice).map_err(failed)?;
            rows.set_column_width(column, ANSWER_WIDTH).map_err(failed)?;
        }
    }
    rows.set_column_hidden(LISTED_WATCH)
        .map_err(failed)?
        .set_landscape()
        .set_print_fit_to_pages(1, 0);
    let mut sheets = [rows, about.finish(&about_name)?];
    // A quiet day's workbook opens on the sheet that says so.
    if last_row == 0 {
        sheets.reverse();
    }
    workbook(out, sheets)
}

/// The brief's counts and how to mark it, beside the names that an article can be moved to.
fn about(brief: &Brief, wording: &Wording) -> Result<Sheet, Error> {
    let Outline { title, mut notes, .. } = Outline::new(brief, wording);
    notes.extend(["how_to_mark", "how_to_move", "how_to_return"].map(|key| wording.say(key, &[])));
    let mut sheet = Sheet::default();
    sheet.push(&[title.into(), wording.say("watches", &[]).into()])?;
    for row in 0..notes.len().max(brief.watches.len()) {
        sheet.push(
            &[&notes, &brief.watches]
                .map(|column| column.get(row).map_or("", String::as_str).into()),
        )?;
    }
    Ok(sheet)
}
