//! The stories that a desk has for the articles that are selected from it.

use super::result::Found;
use super::{Sketcher, Told, reprints};
use crate::articles::Articles;
use crate::{Config, Error, Session, Settings};
use foldhash::HashSet;
use shiwake_store::{Store, day_number};
use shiwake_stories::{History, Label, Member, Words};

/// The selected articles are the news, and those before the selection's first day were known.
pub(super) fn found(
    session: &Session,
    articles: &Articles,
    settings: &Settings,
    config: &Config,
) -> Result<Found, Error> {
    if settings.gives("stories.tightness") {
        return Err(Error::Request(
            "a desk's articles are in their stories already; for later ones, set tightness under [stories] in desk.toml".to_owned(),
        ));
    }
    session.begin("tokenize", Some(articles.total()))?;
    let (mut numbers, mut marks) = (Vec::new(), Vec::new());
    Sketcher::new(session, config)?.sketch_source(
        articles,
        &mut (&mut numbers, &mut marks),
        |(numbers, _), batch| {
            numbers.extend(batch.iter().filter_map(|article| article.row));
            Ok((0..batch.len()).filter(|_| config.reprints.duplicates).collect())
        },
        |(_, marks), _, sketched| marks.extend(sketched.marks),
    )?;
    let duplicates = reprints::find(session, articles, &marks, config)?;

    let (shelf, since) =
        (&articles.corpus.desks[0], articles.corpus.selection.since.map(day_number));
    let until = articles.corpus.selection.until.map(day_number);
    let selected: HashSet<u64> = numbers.iter().copied().collect();
    let was_known = |member: &Member| member.day.is_some() && member.day < since;
    session.begin("join", None)?;
    shelf.read(|store| {
        let changed =
            || Error::Request("an article was removed while the desk was read".to_owned());
        let story_of = |&article: &u64| Ok(store.standing(article)?.ok_or_else(changed)?.story);
        let stories = numbers.iter().map(story_of).collect::<Result<Vec<u64>, Error>>()?;
        let mut found =
            Found { articles: numbers.clone(), stories, duplicates, ..Found::default() };
        for number in found.distinct_stories() {
            let members = store.members(number)?;
            let members: Vec<&Member> = members.iter().collect();
            let earlier =
                members.iter().filter(|member| was_known(member)).map(|member| member.number);
            found.earlier.extend(
                Some((number, earlier.collect::<Vec<_>>())).filter(|(_, all)| !all.is_empty()),
            );
            let is_news = |member: &Member| selected.contains(&member.number);
            let mut story = store.story(number)?;
            if until.is_some() && story.label.day > until {
                story.label = Label {
                    keywords: story.label.keywords,
                    ..title_among(&members, is_news, store, config)?
                };
            }
            found.told.push(Told::new(story, &members, is_news, was_known));
        }
        Ok(found)
    })
}

/// A label from the period's articles alone, so that it was not written later, or about another.
pub(crate) fn title_among(
    members: &[&Member],
    is_news: impl Fn(&Member) -> bool,
    store: &Store,
    config: &Config,
) -> Result<Label, Error> {
    let with_headline = |&member: &&Member| {
        Ok(Member { headline: store.headline(member.number)?, ..member.clone() })
    };
    let shown = members.iter().filter(|member| is_news(member)).map(with_headline);
    Ok(Label::of(
        &shown.collect::<Result<Vec<_>, Error>>()?,
        &Words::default(),
        &config.stories.weights(),
    ))
}
