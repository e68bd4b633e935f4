//! What a result of stories gives its page.

use super::document::{Document, Documents};
use super::pages::{With, render};
use super::privacy::Paths;
use crate::{Report, ReportOptions};
use serde_json::json;
use shiwake_library::{
    Cell, Error, Stories, StoryPlace, StoryRow, StorySummary, outlet_key, plain_title, rounded,
};
use shiwake_report::Page;
use std::collections::{BTreeMap, HashMap, HashSet};

impl Report for Stories {
    fn report(&self, options: &ReportOptions) -> Result<String, Error> {
        self.session().run(|| {
            let mut summary = self.summary();
            let (paths, outlets) = (Paths::new(&summary.run), outlet_names(self)?);
            let listing =
                self.timelines(|row, place| document(&row, place, &outlets, &paths, options))?;
            let more = totals(&summary.stories, self.days());
            let rows =
                listing.articles.iter().filter_map(|listed| self.numbers().get(listed.position));
            let listed: HashSet<&u64> = rows.collect();
            summary.stories.retain(|story| listed.contains(&story.story) && is_told(story));
            // An id may name folders, and the page finds a development among its own articles.
            summary.stories.iter_mut().for_each(|story| story.development_id = None);
            let documents = Documents::of_listing(listing, options)?;
            render(Page::Stories, &summary, &summary.run, With { documents, more }, options)
        })
    }
}

fn is_told(story: &StorySummary) -> bool {
    story.size > 1 || story.rows > 1
}

/// The shortest name that each outlet goes by, so that its editions are chosen as one.
fn outlet_names(stories: &Stories) -> Result<HashMap<String, String>, Error> {
    let mut written = HashSet::new();
    stories.for_each_row(|row| {
        written.extend(row.input.article.outlet.clone());
        Ok(())
    })?;
    let mut longest_first: Vec<String> = written.into_iter().collect();
    longest_first.sort_unstable_by(|a, b| (b.len(), b).cmp(&(a.len(), a)));
    Ok(longest_first.into_iter().map(|name| (outlet_key(&name), name)).collect())
}

fn document(
    row: &StoryRow,
    place: StoryPlace,
    outlets: &HashMap<String, String>,
    paths: &Paths,
    options: &ReportOptions,
) -> Document {
    let article = row.input.article;
    let outlet = article.outlet.as_ref().map(|name| outlets.get(&outlet_key(name)).unwrap_or(name));
    let result = json!({
        "story": row.story,
        "story_status": row.story_status,
        "routine": row.routine.then_some(true),
        "cluster": row.cluster,
        "cluster_name": row.cluster_name,
        "outlet": outlet,
        "duplicate_of": row.duplicate_of.map(|id| paths.shorten(id.text())),
    });
    let headline = article.headline();
    let hints = [
        ("earlier", place.is_earlier.then(|| Cell::json(true))),
        ("adds", place.adds.map(|adds| Cell::json(rounded(adds)))),
        (
            "plain_title",
            Some(plain_title(&headline)).filter(|&plain| plain != headline).map(Cell::from),
        ),
    ];
    let mut document = Document::of_article(article, &result, paths, options);
    document.original = place.original;
    document
        .hints
        .0
        .extend(hints.into_iter().filter_map(|(name, cell)| Some((name.into(), cell?))));
    document
}

/// What is counted of all the articles, listed or not.
fn totals(stories: &[StorySummary], days: Option<[shiwake_library::Date; 2]>) -> serde_json::Value {
    let rows_of = |is_counted: fn(&StorySummary) -> bool| -> usize {
        stories.iter().filter(|story| is_counted(story)).map(|story| story.rows).sum()
    };
    let mut categories = BTreeMap::<_, usize>::new();
    for story in stories {
        if let Some(category) = story.cluster.zip(story.cluster_name) {
            *categories.entry(category).or_default() += story.rows;
        }
    }
    let cluster = |((id, name), size)| json!({ "id": id, "name": name, "size": size });
    json!({
        "story_count": stories.iter().filter(|story| is_told(story)).count(),
        "alone": rows_of(|story| !is_told(story)),
        "in_new": rows_of(|story| story.status == "new"),
        "clusters": categories.into_iter().map(cluster).collect::<Vec<_>>(),
        "days": days.map_or_else(Vec::new, Vec::from),
    })
}
