//! A result of stories, in every format.

use crate::text::{cells, counted, or_dash, short, write_table};
use crate::{Export, Format, Output, RowWriter, clipping};
use shiwake_library::{Error, Stories, StoryFile, StorySummary, Unit};
use std::collections::{BTreeMap, HashMap};
use std::io::Write;

/// The stories in a brief list, and in each period of a long archive.
const TOP: usize = 20;
const TOP_OF_PERIOD: usize = 5;
/// The headlines below each story in a brief list.
const HEADLINES: usize = 3;
/// An archive that spans more days than these is ranked by week, and by month.
const WEEKLY_FROM: i64 = 21;
const MONTHLY_FROM: i64 = 90;

impl Export for Stories {
    fn write(&self, out: Output) -> Result<(), Error> {
        out.spare(self)?;
        match out.format {
            Format::Text => write_text(self, out),
            Format::Xlsx => clipping::write(self, out),
            _ => {
                let mut writer = RowWriter::of_documents(out);
                self.for_each_shape(|row| writer.expect(&row));
                self.for_each_row(|row| writer.write(&row))?;
                writer.finish_with(|| self.summary())
            }
        }
    }
}

/// The number, size and title of each story, as text.
impl Export for StoryFile {
    fn write(&self, out: Output) -> Result<(), Error> {
        write_titles(self.stories(), out)
    }
}

pub(crate) fn write_titles<'t>(
    stories: impl Iterator<Item = (u64, u32, &'t str)>,
    mut out: Output,
) -> Result<(), Error> {
    write_table(
        &mut out,
        "",
        ">><",
        stories.map(|(number, size, title)| cells![number, size, title]),
    )?;
    out.finish()
}

fn facts(story: &StorySummary, is_continued: bool) -> String {
    let days = story.first_day.zip(story.last_day).map(|(first, last)| match story.peak_day {
        Some(peak) if first != last => format!("{first} to {last}, peak {peak}"),
        _ => first.to_string(),
    });
    let status = is_continued.then(|| {
        if story.status == "new" {
            "new".to_owned()
        } else {
            let outlets =
                story.growth_outlets.map(|count| format!(" from {}", counted(count, "outlet")));
            format!(
                "continuing, +{}{}",
                story.growth,
                outlets.filter(|_| story.growth > 0).unwrap_or_default()
            )
        }
    });
    let reprints = (story.duplicates > 0).then(|| counted(story.duplicates, "reprint"));
    let outlets = story.outlets.map(|count| counted(count, "outlet"));
    let selected = (story.status == "new" && story.growth < story.size)
        .then(|| format!("{} selected", story.growth));
    let facts = [
        Some(counted(story.size as usize, "article")),
        selected,
        reprints,
        outlets,
        status,
        days,
        story.cluster_name.map(String::from),
        story.routine.then(|| "routine".to_owned()),
    ];
    facts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn write_text(result: &Stories, mut out: Output) -> Result<(), Error> {
    let summary = result.summary();
    let (told, alone): (Vec<_>, Vec<_>) =
        summary.stories.iter().partition(|story| story.size > 1 || story.rows > 1);
    let is_continued = summary.stories.iter().any(|story| story.status != "new");
    out.headline(format!(
        "{}: {}, and {} alone",
        counted(summary.articles, "article"),
        counted(told.len(), "story"),
        alone.len()
    ))?;

    let peaks = || told.iter().filter(|_| !is_continued).filter_map(|story| story.peak_day);
    let span = peaks()
        .min()
        .zip(peaks().max())
        .map_or(0, |(first, last)| last.duration_since(first).as_hours() / 24);
    let unit = [(MONTHLY_FROM, Unit::Month), (WEEKLY_FROM, Unit::Week)]
        .into_iter()
        .find(|&(from, _)| span > from && told.len() > TOP)
        .map(|(_, unit)| unit);
    let mut periods = BTreeMap::<Option<String>, Vec<&StorySummary>>::new();
    told.iter().for_each(|story| {
        periods
            .entry(unit.zip(story.peak_day).map(|(unit, day)| unit.period(day)))
            .or_default()
            .push(story)
    });
    let is_brief = !out.lists_all && (unit.is_some() || out.is_terminal && told.len() > TOP);
    if is_brief {
        periods
            .values_mut()
            .for_each(|stories| stories.truncate(if unit.is_some() { TOP_OF_PERIOD } else { TOP }));
    }

    let lists_alone = !is_brief && (out.lists_all || !out.is_terminal || alone.len() <= TOP);
    let shown = periods.values().flatten().chain(alone.iter().filter(|_| lists_alone));
    let mut lines: HashMap<u64, Vec<_>> = shown.map(|story| (story.story, Vec::new())).collect();
    result.for_each_row(|row| {
        let room = |lines: &&mut Vec<_>| {
            row.duplicate_of.is_none() && (!is_brief || lines.len() < HEADLINES)
        };
        if let Some(lines) = lines.get_mut(&row.story).filter(room) {
            let day = row.input.article.date.map(|day| format!("{day}  ")).unwrap_or_default();
            lines.push(cells![
                row.input.article.handle(),
                day + &short(&row.input.article.headline())
            ]);
        }
        Ok(())
    })?;
    for (period, stories) in &periods {
        if let Some(unit) = unit {
            writeln!(out, "\n== {} {} ==", unit.name(), or_dash(period.as_ref()))?;
        }
        for story in stories {
            out.heading(story.story, &short(story.title), &facts(story, is_continued))?;
            out.keywords(&story.keywords)?;
            out.development(story.development, story.title)?;
            write_table(&mut out, "   ", "<", lines.remove(&story.story).unwrap_or_default())?;
        }
    }
    if lists_alone && !alone.is_empty() {
        out.heading("-", "alone", &counted(alone.len(), "article"))?;
        write_table(
            &mut out,
            "   ",
            "<",
            alone.iter().flat_map(|story| lines.remove(&story.story).unwrap_or_default()),
        )?;
    } else if is_brief || !alone.is_empty() {
        writeln!(
            out,
            "\nThese are the top stories. For every article, add --all or -o result.xlsx."
        )?;
    }
    out.finish()
}
