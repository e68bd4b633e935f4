//! What a desk's commands give, in every format.

use crate::stories::write_titles;
use crate::text::{cells, counted, printable, short, write_table};
use crate::{Export, Format, Output, RowWriter};
use shiwake_library::result_fields::DESK;
use shiwake_library::{
    Action, Correction, Desk, DeskList, DeskRow, Error, GrownStory, SourceStatus, Update, first_few,
};
use std::collections::HashSet;
use std::io::Write;

/// A list whose text has each article's body too.
#[derive(Clone, Copy, Debug)]
pub struct WithBodies<'a>(pub &'a DeskList);

impl Export for DeskList {
    fn write(&self, out: Output) -> Result<(), Error> {
        write_list(self, out, false)
    }
}

impl Export for WithBodies<'_> {
    fn write(&self, out: Output) -> Result<(), Error> {
        write_list(self.0, out, true)
    }
}

fn write_list(list: &DeskList, out: Output, with_bodies: bool) -> Result<(), Error> {
    out.spare(list)?;
    if out.format == Format::Text {
        return write_text(list, out, with_bodies);
    }
    let is_table = out.format.is_table();
    let mut writer = RowWriter::new(out).with_header(&DESK);
    if is_table {
        let mut shapes = HashSet::new();
        list.for_each_row(|row| {
            let article = row.input.article;
            let names: Vec<_> = article.fields.names().cloned().collect();
            if shapes.insert((names, article.row.is_some(), article.sheet.is_some())) {
                writer.expect(&row);
            }
            Ok(())
        })?;
    }
    list.for_each_row(|row| writer.write(&row))?;
    writer.finish()
}

/// One story's articles stand under its title, and those of several each name theirs.
fn write_text(list: &DeskList, mut out: Output, with_bodies: bool) -> Result<(), Error> {
    let (mut count, mut stories) = (0, HashSet::new());
    list.for_each_row(|row| {
        count += 1;
        stories.insert(row.story);
        Ok(())
    })?;
    out.headline(format!("{} in {}", counted(count, "article"), counted(stories.len(), "story")))?;
    let mut needs_heading = stories.len() == 1;
    list.for_each_row(|row| {
        if std::mem::take(&mut needs_heading) {
            out.heading(row.story, row.story_title, &counted(row.story_size as usize, "article"))?;
        }
        let story =
            if stories.len() == 1 { String::new() } else { format!("  [story {}]", row.story) };
        writeln!(out, "{}{story}", line(&row))?;
        let article = row.input.article;
        if with_bodies {
            let lines = article.url.as_deref().into_iter().chain(article.body().lines());
            lines.into_iter().try_for_each(|line| writeln!(out, "        {}", printable(line)))?;
            writeln!(out)?;
        }
        Ok(())
    })?;
    out.finish()
}

fn line(row: &DeskRow) -> String {
    let article = row.input.article;
    let day = article.date.map(|date| date.to_string()).unwrap_or_default();
    let time = article.time.map(|time| time.strftime(" %H:%M").to_string()).unwrap_or_default();
    let outlet = article.outlet.as_ref().map(|name| format!("  ({name})")).unwrap_or_default();
    let under = |names: &[String], doubt: &str| -> String {
        names.iter().map(|name| format!("  [{name}{doubt} {}]", row.why[name.as_str()])).collect()
    };
    let watches = under(row.watches, "") + &under(row.maybe, "?");
    printable(&format!(
        "{:>6}  {day:10}{time}  {}{outlet}{watches}",
        row.article,
        article.headline()
    ))
    .into_owned()
}

/// The number, size and title of each story, as text.
impl Export for Desk {
    fn write(&self, out: Output) -> Result<(), Error> {
        let stories = self.stories()?;
        write_titles(
            stories.iter().map(|(number, size, title)| (*number, *size, title.as_str())),
            out,
        )
    }
}

/// As JSON it is one object, and as a table the stories that grew.
impl Export for Update {
    fn write(&self, mut out: Output) -> Result<(), Error> {
        match out.format {
            Format::Text => {}
            Format::Json => return out.finish_with_object(self),
            _ => return RowWriter::write_all(out, &["story"], &self.stories),
        }
        let others = [
            (self.edited, format!("{} edited", self.edited)),
            (self.known, format!("{} known", self.known)),
            (self.removed, format!("{} removed before", self.removed)),
            (self.unchanged_feeds, format!("{} unchanged", counted(self.unchanged_feeds, "feed"))),
            (self.failed.len(), format!("{} failed", counted(self.failed.len(), "source"))),
        ];
        let others = others.into_iter().filter(|(count, _)| *count > 0).map(|(_, words)| words);
        let all: Vec<String> =
            [counted(self.added, "new article")].into_iter().chain(others).collect();
        out.headline(all.join(", "))?;
        let watches = self.watches.iter().filter(|_| self.added > 0);
        let rows =
            watches.map(|news| cells![news.watch, news.picks, "picked,", news.maybes, "maybe"]);
        write_table(&mut out, "  ", "<><><", rows)?;
        for story in self.stories.iter().filter(|story| story.size > 1) {
            out.heading(story.story, &short(&story.title), &growth(story))?;
            out.development(story.development.as_deref(), &story.title)?;
        }
        out.finish()
    }
}

fn growth(story: &GrownStory) -> String {
    let outlets = Some(story.growth_outlets as usize).filter(|&count| count > 0);
    let outlets =
        outlets.map(|count| format!(" from {}", counted(count, "outlet"))).unwrap_or_default();
    let added = counted(story.growth as usize, "article");
    match story.status {
        "new" => format!("new, {added}{outlets}"),
        _ => format!("continuing, +{added}{outlets}, {} in all", story.size),
    }
}

/// What a decision did, as a sentence.
pub fn describe(Correction { decision, marked, effects, .. }: &Correction) -> String {
    let names = decision
        .names
        .iter()
        .map(|naming| format!("named story {} {}", naming.story, naming.after));
    let routes = decision.routes().into_iter().map(|((from, to), count)| match decision.action {
        Action::Merge => format!("merged story {from} into {to}"),
        _ => {
            let kind = if decision.made.contains(&to) { "new story" } else { "story" };
            format!("moved {} from story {from} to {kind} {to}", counted(count, "article"))
        }
    });
    let marks = marked.iter().map(|counts| {
        let kinds = [(counts.yes, "yes"), (counts.no, "no"), (counts.cleared, "cleared")];
        format!("{} for {}", counts_in_words(kinds), counts.watch)
    });
    let parts: Vec<String> = routes.chain(names).collect();
    let parts = (!parts.is_empty()).then(|| first_few(&parts)).into_iter().chain(marks);
    let effects = effects.iter().map(|effect| {
        let kinds = [(effect.gained.len(), "more"), (effect.lost.len(), "fewer")];
        format!("{} now picks {}", effect.watch, counts_in_words(kinds))
    });
    let all: Vec<String> = parts.chain(effects).collect();
    match all[..] {
        [] if decision.is_empty() => "nothing changed".to_owned(),
        [] => "marks of a watch that is gone".to_owned(),
        _ => all.join("; "),
    }
}

/// As `2 yes and 1 no`, without the counts that are 0.
fn counts_in_words<const N: usize>(kinds: [(usize, &str); N]) -> String {
    let some = kinds.into_iter().filter(|&(count, _)| count > 0);
    some.map(|(count, kind)| format!("{count} {kind}")).collect::<Vec<_>>().join(" and ")
}

/// Each source with when it last worked, as text.
impl Export for [SourceStatus] {
    fn write(&self, mut out: Output) -> Result<(), Error> {
        out.headline(counted(self.len(), "source"))?;
        let rows = self.iter().map(|status| {
            let worked = status
                .last_worked
                .as_ref()
                .map_or("not read yet".to_owned(), |at| format!("last worked {at}"));
            cells![status.source, worked, status.failure.as_deref().unwrap_or_default()]
        });
        write_table(&mut out, "  ", "<", rows)?;
        out.finish()
    }
}
