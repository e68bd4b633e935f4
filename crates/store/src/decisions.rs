//! The log of what the user has decided, by number, and taking the last of it back.

use crate::columns::{json, json_in};
use crate::{Counters, Store};
use serde::{Deserialize, Serialize};
use shiwake_model::Error;
use shiwake_stories::{History, Label};
use std::collections::{BTreeMap, BTreeSet};

/// What the user did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Named stories.
    Rename,
    /// Joined stories.
    Merge,
    /// Moved articles to other stories, or to new ones.
    Move,
    /// Said whether articles belong to watches, and perhaps moved some too.
    Mark,
}

/// Where the user puts an article.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// The story of this number.
    Story(u64),
    /// A new story. Articles that are given the same word go to the same one. With an empty word,
    /// those do that come from the same story.
    New(String),
}

/// A change of one story's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Naming {
    /// The story.
    pub story: u64,
    /// The name that the user had given it.
    pub before: Option<String>,
    /// Its new name.
    pub after: String,
}

/// One article's change of story.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Move {
    /// The article.
    pub article: u64,
    /// The story that it left.
    pub from: u64,
    /// The story that it went to.
    pub to: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    came_from_before: Option<u64>,
}

/// A change of the user's mark on an article: yes, no or none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Marking {
    /// The article.
    pub article: u64,
    /// The watch's lasting number.
    pub watch: u64,
    /// The mark that it had.
    pub before: Option<bool>,
    /// Its new mark.
    pub after: Option<bool>,
}

/// One entry of the log.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Decision {
    /// Its place in the log; 0 if it changed nothing.
    #[serde(skip)]
    pub number: u64,
    /// What kind it is.
    pub action: Action,
    /// The names that it changed.
    pub names: Vec<Naming>,
    /// The articles that it moved.
    pub moves: Vec<Move>,
    /// The marks that it changed.
    #[serde(default)]
    pub marks: Vec<Marking>,
    /// The stories that it made.
    pub made: Vec<u64>,
    /// Each story that it regrouped, with the article that gave it its title until then.
    titled_by: Vec<(u64, u64)>,
    /// Articles from this number on came after it.
    next_article: u64,
}

impl Decision {
    /// The stories that gained or lost articles.
    pub fn regrouped(&self) -> BTreeSet<u64> {
        self.moves.iter().flat_map(|moved| [moved.from, moved.to]).collect()
    }

    /// Whether it changes nothing, and so is not logged.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.moves.is_empty() && self.marks.is_empty()
    }

    /// Each pair of a story that articles left and one that they went to, with how many did.
    pub fn routes(&self) -> BTreeMap<(u64, u64), usize> {
        let mut routes = BTreeMap::new();
        self.moves.iter().for_each(|moved| *routes.entry((moved.from, moved.to)).or_default() += 1);
        routes
    }
}

impl Store {
    fn decision(&self, action: Action) -> Result<Decision, Error> {
        let (number, names, moves, marks, made, titled_by) = Default::default();
        Ok(Decision {
            number,
            action,
            names,
            moves,
            marks,
            made,
            titled_by,
            next_article: self.counters()?.next_article,
        })
    }

    /// Gives stories names that last.
    pub fn rename(&self, names: &[(u64, &str)]) -> Result<Decision, Error> {
        let mut wanted = BTreeMap::new();
        for &(number, name) in names {
            if name.trim().is_empty() {
                return Err(Error::Rename(format!(
                    "story {number} needs a name that is not empty"
                )));
            }
            wanted.insert(self.heir(number)?, name.trim().to_owned());
        }
        let mut decision = self.decision(Action::Rename)?;
        for (story, after) in wanted {
            let before = self.story(story)?.name;
            if before.as_ref() != Some(&after) {
                decision.names.push(Naming { story, before, after });
            }
        }
        self.carry_out(decision)
    }

    /// Joins stories under the oldest of their numbers, which it gives.
    pub fn merge(&self, numbers: &[u64]) -> Result<(u64, Decision), Error> {
        let mut stories =
            numbers.iter().map(|&n| self.heir(n)).collect::<Result<BTreeSet<_>, _>>()?;
        let different = numbers.iter().any(|number| *number != numbers[0]);
        let Some(to) = stories.pop_first().filter(|_| different) else {
            return Err(Error::Edit("merging takes two or more different numbers".to_owned()));
        };
        let mut decision = self.decision(Action::Merge)?;
        for from in stories {
            let moved = |member: shiwake_stories::Member| Move {
                article: member.number,
                from,
                to,
                came_from_before: member.came_from,
            };
            decision.moves.extend(self.members(from)?.into_iter().map(moved));
        }
        Ok((to, self.carry_out(decision)?))
    }

    /// Moves articles, and sets `marks`, which are by article and watch. What is already so is
    /// left out of the decision.
    pub fn correct(
        &self,
        moves: &[(u64, Destination)],
        marks: &BTreeMap<(u64, u64), Option<bool>>,
    ) -> Result<Decision, Error> {
        let mut decision = self.moving(moves)?;
        for (&(article, watch), &after) in marks {
            self.story_of(article)?;
            let before = self.mark_on(watch, article)?;
            if before != after {
                decision.action = Action::Mark;
                decision.marks.push(Marking { article, watch, before, after });
            }
        }
        self.carry_out(decision)
    }

    fn moving(&self, wanted: &[(u64, Destination)]) -> Result<Decision, Error> {
        let (mut decision, counters) = (self.decision(Action::Move)?, self.counters()?);
        let (mut new_stories, mut sent) = (BTreeMap::new(), BTreeMap::new());
        for (article, destination) in wanted {
            let from = self.story_of(*article)?;
            let to = match destination {
                Destination::Story(number) => self.heir(*number)?,
                Destination::New(word) => {
                    let unused = counters.next_story + new_stories.len() as u64;
                    *new_stories.entry((word, word.is_empty().then_some(from))).or_insert(unused)
                }
            };
            match sent.insert(*article, to) {
                Some(other) if other != to => {
                    return Err(Error::Edit(format!("article {article} is sent to two stories")));
                }
                None if to != from => {
                    let came_from_before = self.member(*article)?.came_from;
                    decision.moves.push(Move { article: *article, from, to, came_from_before });
                }
                _ => {}
            }
        }
        // A whole story that is sent to a new one is already apart, so a table can be read twice.
        for (&(from, to), &count) in &decision.routes() {
            let is_whole = count == self.size_of(from)?.0 as usize;
            let is_alone = decision.moves.iter().all(|moved| moved.to != to || moved.from == from);
            if to >= counters.next_story && is_whole && is_alone {
                decision.moves.retain(|moved| moved.to != to);
            }
        }
        decision.made = decision.regrouped().split_off(&counters.next_story).into_iter().collect();
        if let Some(last) = decision.made.last() {
            self.set_counters(&Counters { next_story: last + 1, ..counters })?;
        }
        Ok(decision)
    }

    fn carry_out(&self, mut decision: Decision) -> Result<Decision, Error> {
        if decision.is_empty() {
            return Ok(decision);
        }
        for story in &decision.made {
            self.execute("INSERT INTO stories (number) VALUES (?)", [story])?;
        }
        for story in decision.regrouped() {
            let article = self.story(story)?.label.article;
            decision.titled_by.extend(article.map(|article| (story, article)));
        }
        for Move { article, from, to, .. } in &decision.moves {
            self.put_in(*article, *to, Some(*from))?;
        }
        for (from, to) in decision.routes().into_keys() {
            if self.size_of(from)?.0 == 0 {
                self.set_merged_into(from, Some(to))?;
                // Its name goes with its articles, unless that story has one.
                let has_name =
                    self.story(to)?.name.is_some() || decision.names.iter().any(|n| n.story == to);
                let name = self.story(from)?.name.filter(|_| !has_name);
                decision.names.extend(name.map(|after| Naming { story: to, before: None, after }));
            }
        }
        for Naming { story, after, .. } in &decision.names {
            self.set_name(*story, Some(after))?;
        }
        for Marking { article, watch, after, .. } in &decision.marks {
            self.set_mark(*watch, *article, *after)?;
        }
        self.count_decision(&decision, 1)?;
        self.execute("INSERT INTO decisions (decision) VALUES (?)", [json(&decision)])?;
        decision.number =
            self.sql(|connection| Ok(connection.last_insert_rowid().cast_unsigned()))?;
        Ok(decision)
    }

    /// Takes back the last decision that stands, and gives it. Articles that have since followed
    /// the moved ones go back with them.
    pub fn undo(&self) -> Result<Option<Decision>, Error> {
        let last =
            "SELECT number, decision FROM decisions WHERE NOT undone ORDER BY number DESC LIMIT 1";
        let found =
            self.one(last, [], |row| Ok((row.get::<_, u64>(0)?, json_in::<Decision>(row, 1)?)))?;
        let Some((number, decision)) = found else { return Ok(None) };
        for Move { article, from, came_from_before, .. } in &decision.moves {
            self.put_in(*article, *from, *came_from_before)?;
        }
        let routes = decision.routes();
        for &(from, to) in routes.keys() {
            let followers = "UPDATE articles SET story = ?1, came_from = NULL
                WHERE story = ?2 AND came_from = ?1 AND number >= ?3";
            self.execute(followers, (from, to, decision.next_article))?;
            self.set_merged_into(from, None)?;
        }
        for &(from, to) in routes.keys().filter(|(_, to)| decision.made.contains(to)) {
            self.execute(
                "UPDATE articles SET story = ?1, came_from = NULL WHERE story = ?2",
                (from, to),
            )?;
            self.set_merged_into(to, Some(from))?;
        }
        for Naming { story, before, .. } in &decision.names {
            self.set_name(*story, before.as_ref())?;
        }
        for Marking { article, watch, before, .. } in &decision.marks {
            self.set_mark(*watch, *article, *before)?;
        }
        self.count_decision(&decision, -1)?;
        self.execute("UPDATE decisions SET undone = 1 WHERE number = ?", [number])?;
        Ok(Some(Decision { number, ..decision }))
    }

    /// Gives the stories of a decision that was undone the titles that they had before it, unless
    /// they have had news since.
    pub fn restore_titles(&self, undone: &Decision) -> Result<(), Error> {
        for &(story, article) in &undone.titled_by {
            let members = self.members(story)?;
            let has_news = members.iter().any(|member| member.number >= undone.next_article);
            let own = members.iter().find(|member| member.number == article && !has_news);
            if let Some((member, headline)) = own.zip(self.headline(article)?) {
                let keywords = self.story(story)?.label.keywords;
                self.set_label(story, &Label { keywords, ..Label::after(member, &headline) })?;
            }
        }
        Ok(())
    }

    fn put_in(&self, article: u64, story: u64, came_from: Option<u64>) -> Result<(), Error> {
        let put = "UPDATE articles SET story = ?2, came_from = ?3 WHERE number = ?1";
        self.execute(put, (article, story, came_from)).map(drop)
    }

    fn set_name(&self, story: u64, name: Option<&String>) -> Result<(), Error> {
        self.execute("UPDATE stories SET name = ?2 WHERE number = ?1", (story, name)).map(drop)
    }

    fn set_merged_into(&self, story: u64, heir: Option<u64>) -> Result<(), Error> {
        self.execute("UPDATE stories SET merged_into = ?2 WHERE number = ?1", (story, heir))
            .map(drop)
    }

    fn count_decision(&self, decision: &Decision, change: i64) -> Result<(), Error> {
        let mut stories = decision.regrouped();
        stories.extend(decision.names.iter().map(|naming| naming.story));
        let count = "UPDATE stories SET decisions = decisions + ?2 WHERE number = ?1";
        stories.into_iter().try_for_each(|story| self.execute(count, (story, change)).map(drop))
    }
}
