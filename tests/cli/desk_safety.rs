//! A desk over its life: any history, and runs that fail.

use crate::desk::DAYS;
use crate::sandbox::*;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use shiwake::{Article, Decision, Desk, Destination, Input, Selection, Session};
use std::collections::{BTreeMap, BTreeSet};

const ARTICLES: usize = 20;

#[derive(Clone, Debug)]
enum Step {
    /// Articles, each with its version.
    Update(Vec<(usize, u8)>),
    Rename(Index),
    Merge(Index, Index),
    Move(Index, Option<Index>),
    Undo,
}

fn step() -> impl Strategy<Value = Step> {
    let pick = any::<Index>;
    prop_oneof![
        4 => prop::collection::vec((0..ARTICLES, 0..3u8), 1..12).prop_map(Step::Update),
        1 => pick().prop_map(Step::Rename),
        1 => (pick(), pick()).prop_map(|(a, b)| Step::Merge(a, b)),
        1 => (pick(), any::<Option<Index>>()).prop_map(|(a, b)| Step::Move(a, b)),
        2 => Just(Step::Undo),
    ]
}

/// Half of the sample's articles have a URL, and are edited. The others have one version.
fn article(at: usize, version: u8) -> Article {
    let mut rows = csv::Reader::from_path(format!("{ROOT}/examples/desk.csv")).unwrap();
    let row: BTreeMap<String, String> = rows.deserialize().nth(at).unwrap().unwrap();
    let has_url = at.is_multiple_of(2);
    let version = if has_url { version } else { 0 };
    let mut article =
        Article::from_text(at as u64, &format!("{}\n{}第{version}版。", row["title"], row["text"]));
    article.date_by(&format!("{} 1{version}:00", row["date"]));
    article.url = has_url.then(|| format!("https://example.jp/{at}?utm_source={version}"));
    article
}

#[derive(Clone, Debug, PartialEq)]
struct Seen {
    number: u64,
    story: u64,
    title: String,
    text: String,
}

fn contents(desk: &Desk) -> BTreeMap<usize, Seen> {
    let mut found = BTreeMap::new();
    let visited = desk.list(Selection::default()).unwrap().for_each_row(|row| {
        let (title, text) = (row.story_title.to_owned(), row.input.article.text.clone());
        let seen = Seen { number: row.article, story: row.story, title, text };
        assert!(
            found.insert(row.id.text().parse().unwrap(), seen).is_none(),
            "{} is there twice",
            row.id
        );
        Ok(())
    });
    visited.map(|()| found).unwrap()
}

/// What the user's decisions promise, kept apart from the desk.
#[derive(Clone, Debug, Default)]
struct Promises {
    story_of: BTreeMap<usize, u64>,
    names: BTreeMap<u64, String>,
}

#[derive(Default)]
struct Oracle {
    versions: BTreeMap<usize, u8>,
    numbers: BTreeMap<usize, u64>,
    now: Promises,
    /// For each decision that stands, the promises before it, and where its stories' articles were.
    log: Vec<(Promises, BTreeMap<usize, u64>)>,
}

impl Oracle {
    /// A decision on `stories` sends each of their articles where `send` says.
    fn decide(
        &mut self,
        before: &BTreeMap<usize, Seen>,
        stories: [u64; 2],
        send: impl Fn(usize, u64) -> u64,
    ) {
        let concerned = before.iter().filter(|(_, seen)| stories.contains(&seen.story));
        let were: BTreeMap<usize, u64> = concerned.map(|(&at, seen)| (at, seen.story)).collect();
        self.log.push((self.now.clone(), were.clone()));
        let sent: BTreeMap<usize, u64> =
            were.iter().map(|(&at, &story)| (at, send(at, story))).collect();
        for (at, from) in were.iter().filter(|(_, from)| !sent.values().any(|to| to == *from)) {
            if let Some(name) = self.now.names.remove(from) {
                self.now.names.entry(sent[at]).or_insert(name);
            }
        }
        self.now.story_of.extend(sent);
    }

    fn take(&mut self, step: &Step, desk: &Desk) {
        let before = contents(desk);
        let all: Vec<(&usize, &Seen)> = before.iter().collect();
        match step {
            Step::Update(rows) => {
                desk.update(Input::articles(
                    rows.iter().map(|&(at, version)| article(at, version)).collect(),
                ))
                .unwrap();
                for &(at, version) in rows {
                    let latest = self.versions.entry(at).or_default();
                    *latest = version.max(*latest);
                }
            }
            Step::Undo => match self.log.pop() {
                None => assert!(desk.undo(None).is_err()),
                Some((promises, were)) => {
                    desk.undo(None).unwrap();
                    let after = contents(desk);
                    were.iter().for_each(|(at, story)| assert_eq!(after[at].story, *story));
                    self.now = promises;
                }
            },
            _ if all.is_empty() => {}
            Step::Rename(pick) => {
                let (story, name) = (pick.get(&all).1.story, format!("名前{}", self.log.len()));
                desk.rename(&[(story, &name)]).unwrap();
                self.decide(&before, [story; 2], |_, story| story);
                self.now.names.insert(story, name);
            }
            Step::Merge(one, other) => {
                let stories = [one, other].map(|pick| pick.get(&all).1.story);
                if let Ok((kept, _)) = desk.merge(&stories) {
                    assert_eq!(kept, stories[0].min(stories[1]));
                    self.decide(&before, stories, |_, _| kept);
                }
            }
            Step::Move(pick, to) => {
                let (&moved, seen) = *pick.get(&all);
                let to = to.map_or(Destination::New(String::new()), |to| {
                    Destination::Story(to.get(&all).1.story)
                });
                let Decision { moves, .. } =
                    desk.correct(&[(seen.number, to)], &[]).unwrap().decision;
                if let Some(to) = moves.first().map(|moved| moved.to) {
                    self.decide(
                        &before,
                        [seen.story, to],
                        |at, story| if at == moved { to } else { story },
                    );
                }
            }
        }
    }

    fn check(&mut self, desk: &Desk) {
        let found = contents(desk);
        assert!(found.keys().eq(self.versions.keys()));
        for (at, seen) in &found {
            assert_eq!(seen.text, article(*at, self.versions[at]).text);
            assert_eq!(*self.numbers.entry(*at).or_insert(seen.number), seen.number);
            assert_eq!(self.now.story_of.get(at).unwrap_or(&seen.story), &seen.story);
            match self.now.names.get(&seen.story) {
                Some(name) => assert_eq!(&seen.title, name),
                None => assert!(
                    found
                        .values()
                        .any(|other| other.story == seen.story && other.text.contains(&seen.title))
                ),
            }
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 24, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() })]

    #[test]
    fn each_article_is_there_once_and_no_decision_is_lost(steps in prop::collection::vec(step(), 4..24)) {
        let folder = tempfile::tempdir().unwrap();
        let (desk, mut oracle) = (Session::default().init_desk(folder.path(), None).unwrap(), Oracle::default());
        let everything = Step::Update((0..ARTICLES).map(|at| (at, 0)).collect());
        for step in steps.iter().chain([&everything]) {
            oracle.take(step, &desk);
            oracle.check(&desk);
        }
    }
}

/// Enough articles for an update to be caught in the middle.
fn write_many(sandbox: &Sandbox, name: &str) -> usize {
    let texts = news(&TOPICS);
    let row = |n: usize| json!({ "text": format!("{name} {n} {}", texts[n % 60]), "date": format!("2026-04-{:02}", 1 + n % 28) });
    sandbox.write_rows(name, (0..600).map(row));
    600
}

#[test]
fn two_updates_at_once_both_land() {
    let sandbox = Sandbox::with_desk(&[]);
    let count = write_many(&sandbox, "a.jsonl") + write_many(&sandbox, "b.jsonl");
    let runs = ["a", "b", "a"]
        .map(|name| sandbox.command(&format!("desk update d {name}.jsonl")).spawn().unwrap());
    assert!(runs.into_iter().all(|run| run.wait_with_output().unwrap().status.success()));
    let numbers: BTreeSet<_> =
        sandbox.listed("article").iter().map(|number| number.as_u64()).collect();
    assert_eq!((numbers.len(), sandbox.listed("article").len()), (count, count));
}

#[test]
fn an_update_that_is_killed_while_it_writes_is_as_if_it_had_never_run_or_had_ended() {
    let sandbox = Sandbox::with_desk(&DAYS);
    let (count, stored, before) = (
        write_many(&sandbox, "a.jsonl"),
        sandbox.read("d/desk.sqlite"),
        sandbox.rows("desk list d"),
    );
    let has_journal = || sandbox.path("d/desk.sqlite-journal").exists();
    let has_grown =
        || sandbox.path("d/desk.sqlite").metadata().unwrap().len() > stored.len() as u64;
    for is_time in [&has_journal as &dyn Fn() -> bool, &has_grown] {
        sandbox.write("d/desk.sqlite", &stored);
        let mut run = sandbox.command("desk update d a.jsonl").spawn().unwrap();
        while !is_time() && run.try_wait().unwrap().is_none() {}
        run.kill().unwrap();
        run.wait().unwrap();
        let after = sandbox.rows("desk list d");
        assert!(after == before || after.len() == before.len() + count);
        sandbox.ok("desk update d a.jsonl");
        assert_eq!(sandbox.rows("desk list d").len(), before.len() + count);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_desk_as_it_was() {
    let sandbox = Sandbox::with_desk(&DAYS);
    let (_, before) = (write_many(&sandbox, "a.jsonl"), sandbox.rows("desk list d"));
    let script = "ulimit -f 400; exec \"$0\" desk update d a.jsonl";
    let run = std::process::Command::new("sh")
        .args(["-c", script, BINARY])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&run.stderr);
    assert!(
        run.status.code() == Some(2) && message.contains("desk.sqlite") && message.contains("full"),
        "{message}"
    );
    assert_eq!(sandbox.rows("desk list d"), before);
}

#[test]
fn a_damaged_or_newer_store_is_refused_with_its_cause_and_left_as_it_is() {
    let sandbox = Sandbox::with_desk(&DAYS);
    sandbox.ok("stories examples/desk.csv --save s");
    for (file, commands) in [
        (
            "d/desk.sqlite",
            &["desk update d news", "desk list d", "rename d 0=名前", "cluster d"][..],
        ),
        ("s", &["stories news --continue s --save s", "rename s 0=名前", "desk init e --from s"]),
    ] {
        let stored = sandbox.read(file);
        let with =
            |at: usize, bytes: &[u8]| [&stored[..at], bytes, &stored[at + bytes.len()..]].concat();
        for (bytes, cause) in [
            (stored[..stored.len() / 2].to_vec(), "damaged"),
            (with(stored.len() - 4096, &[0xFF; 64]), "damaged"),
            (with(60, &9u32.to_be_bytes()), "version 9"),
            (with(0, b"nonsense"), file),
        ] {
            sandbox.write(file, &bytes);
            commands.iter().for_each(|command| sandbox.refuses(command, &[file, cause]));
            assert_eq!(sandbox.read(file), bytes);
        }
    }
}

#[test]
fn the_manual_names_every_column_of_the_store() {
    let (sandbox, manual) = (Sandbox::with_desk(&[]), include_str!("../../docs/models.md"));
    let store = rusqlite::Connection::open(sandbox.path("d/desk.sqlite")).unwrap();
    let query = "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'";
    let mut columns = store.prepare(query).unwrap();
    for found in columns
        .query_map([], |row| Ok((row.get::<_, String>(0)?, row.get::<_, String>(1)?)))
        .unwrap()
    {
        let (table, column) = found.unwrap();
        let line = manual.lines().find(|line| line.starts_with(&format!("| `{table}` |")));
        assert!(line.is_some_and(|line| line.contains(&format!("`{column}`"))), "{table}.{column}");
    }
    let example = manual.split("```sql\n").nth(1).and_then(|rest| rest.split("```").next());
    sandbox.ok("desk update d examples/desk.csv");
    assert!(store.prepare(example.unwrap()).unwrap().exists([]).unwrap());
}

#[test]
fn no_call_in_a_process_drops_the_lock_that_another_call_holds() {
    let sandbox = Sandbox::with_desk(&["examples/desk.csv"]);
    sandbox.write("brief.txt", "an earlier one");
    let writer = rusqlite::Connection::open(sandbox.path("d/desk.sqlite")).unwrap();
    writer.execute_batch("BEGIN IMMEDIATE").unwrap();

    let desk = Session::default().desk(sandbox.path("d")).unwrap();
    shiwake::Export::write_file(&desk.report_on_watches().unwrap(), &sandbox.path("brief.txt"))
        .unwrap();
    desk.list(Selection::default()).unwrap();

    let mut other = sandbox.command("rename d 0=名前").spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_secs(1));
    assert!(other.try_wait().unwrap().is_none(), "it wrote beside the first writer");
    drop(writer);
    assert!(other.wait().unwrap().success());
}
