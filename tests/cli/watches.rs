//! What watches pick, and what they learn.

use crate::desk::DAYS;
use crate::sandbox::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use shiwake::{Input, Mark, Selection, Session};
use std::collections::BTreeMap;

/// The articles of the two days that name 北浜製紙.
pub const OURS: [u64; 4] = [1, 2, 11, 12];
pub const WATCHES: &str = r#"
[watch."自社"]
always = "北浜製紙"

[watch."企業"]
words = ["統合", "決算"]
"#;

impl Sandbox {
    /// With the desk `d`, which has these settings and the two days' articles.
    pub fn watching(settings: &str) -> Self {
        let sandbox = Self::with_desk(&[]);
        sandbox.write("d/desk.toml", settings);
        DAYS.iter().for_each(|day| _ = sandbox.ok(&format!("desk update d {day}")));
        sandbox
    }

    pub fn picks(&self, watch: &str) -> Vec<u64> {
        let rows = self.rows(&format!("desk list d --watch {watch}"));
        rows.iter().map(|row| row["article"].as_u64().unwrap()).collect()
    }

    pub fn add_headlines(&self, date: &str, titles: &[&str]) {
        self.update(titles.iter().map(|title| json!({ "title": title, "date": date })));
    }
}

#[test]
fn a_mark_decides_first_and_then_never_and_then_always() {
    let sandbox =
        Sandbox::watching("[watch.a]\nalways = '北浜製紙'\nnever = '操業停止'\nwords = ['操業']");
    assert_eq!(sandbox.picks("a"), [1, 2, 11]);
    assert_eq!(sandbox.article("全焼")["why"], json!({ "a": "always: 北浜製紙" }));
    sandbox.ok("desk mark d --watch a --yes 12 --no 2");
    assert_eq!(sandbox.picks("a"), [1, 11, 12]);
}

#[test]
fn an_article_is_in_several_watches_or_in_none_and_says_why() {
    let sandbox = Sandbox::watching(&format!("{WATCHES}[watch.災害]\nwords = '火災、地震'"));
    assert_eq!(sandbox.article("鎮火")["watches"], json!(["自社", "災害"]));
    assert_eq!(sandbox.article("マラソン")["watches"], json!([]));
    assert!(sandbox.article("持ち株")["why"]["企業"].as_str().unwrap().starts_with("words: 統合"));
    assert_eq!(sandbox.rows("stories d --where watch=自社").len(), OURS.len());
}

#[test]
fn a_watch_learns_to_drop_what_is_like_a_no_and_to_pick_what_is_like_a_yes() {
    let sandbox = Sandbox::watching(WATCHES);
    sandbox.add_headlines(
        "2026-04-08",
        &["峰倉小学校の統合、保護者が反対", "山間の小学校2校を統合へ 児童数が減少"],
    );
    sandbox.ok("desk mark d --watch 企業 --no 21,22 --yes 8");
    sandbox.add_headlines(
        "2026-04-09",
        &[
            "小学校の統合で通学バス 児童の負担に配慮",
            "半導体装置の2社、経営統合を延期",
            "地元銀行、住宅ローン金利を再び引き上げ",
            "高校野球、決勝は雨で順延",
        ],
    );
    assert_eq!(
        column(&sandbox.rows("desk list d --watch 企業 --since 2026-04-09"), "article"),
        [24, 25]
    );
}

#[test]
fn undo_gives_back_every_pick_and_maybe() {
    let sandbox = Sandbox::watching(WATCHES);
    let before = sandbox.rows("desk list d");
    let said = sandbox.ok("desk mark d --watch 企業 --no 5,6 --yes 3").stderr;
    assert!(said.contains("1 yes and 2 no for 企業"), "{said}");
    assert_ne!(sandbox.rows("desk list d"), before);
    sandbox.ok("desk undo d");
    assert_eq!(sandbox.rows("desk list d"), before);
}

#[test]
fn a_new_or_changed_watch_applies_to_articles_that_were_sent_long_ago() {
    let sandbox = Sandbox::watching("");
    sandbox.ok("desk brief d --sent");
    sandbox.write("d/desk.toml", "[watch.a]\nalways = '北浜製紙'");
    assert_eq!(sandbox.picks("a"), OURS);
    sandbox.write("d/desk.toml", "[watch.a]\nalways = '宿泊税'");
    assert_eq!(sandbox.picks("a"), [3, 4, 13]);
}

#[test]
fn marks_follow_a_watch_through_renaming_swapping_and_removal() {
    let sandbox = Sandbox::watching(WATCHES);
    sandbox.ok("desk mark d --watch 自社 --no 2");
    let edits = [
        (WATCHES.replace("自社", "当社"), "当社"),
        (WATCHES.replace("自社", "広報").replace("北浜製紙", "北浜製紙 OR 北浜パルプ"), "広報"),
        (WATCHES.replace("企業", "広報").replace("自社", "企業"), "企業"),
        (String::new(), ""),
        (WATCHES.replace("企業", "他社").replace("自社", "企業"), "企業"),
    ];
    for (settings, name) in edits {
        sandbox.write("d/desk.toml", &settings);
        sandbox.ok("desk list d");
        assert!(name.is_empty() || sandbox.picks(name) == [1, 11, 12], "{settings}");
    }
    // A table of last week still names it as it was called then.
    sandbox.write("old.csv", "article,watch,mark\n2,当社,yes");
    sandbox.ok("desk mark d old.csv");
    assert_eq!(sandbox.picks("企業"), OURS);
}

#[test]
fn another_watch_in_the_place_of_one_takes_none_of_its_marks() {
    let sandbox = Sandbox::watching(WATCHES);
    sandbox.ok("desk mark d --watch 自社 --yes 9");
    sandbox.write("d/desk.toml", WATCHES.replace("自社", "税").replace("北浜製紙", "宿泊税"));
    assert_eq!(sandbox.picks("税"), [3, 4, 13]);
}

#[test]
fn a_followed_story_brings_its_later_articles_and_what_is_merged_into_it() {
    let sandbox = Sandbox::with_desk(&DAYS[..1]);
    let story = sandbox.article("全焼")["story"].clone();
    sandbox.ok(&format!("desk watch d 火災 --follow {story}"));
    sandbox.ok(&format!("desk update d {}", DAYS[1]));
    assert_eq!(sandbox.picks("火災"), OURS);
    sandbox.ok(&format!("merge d {story} {}", sandbox.article("マラソン")["story"]));
    assert!(sandbox.picks("火災").contains(&9));
    sandbox.ok("desk undo d");
    assert_eq!(sandbox.picks("火災"), OURS);
}

#[test]
fn past_clippings_teach_a_watch_and_stay_out_of_the_brief_until_a_source_brings_them() {
    let sandbox = Sandbox::with_desk(&[]);
    let clippings = [
        "サッカーのFC青葉、監督が開幕戦の勝利を誓う",
        "FC青葉、リーグ戦で連敗 監督は続投",
        "サッカーのリーグ開幕、FC青葉は敵地で試合",
    ];
    sandbox.write(
        "old.csv",
        format!("date,title\n{}", clippings.map(|title| format!("2025-03-01,{title}\n")).concat()),
    );
    sandbox.ok("desk watch d 球団 --clippings old.csv");
    sandbox.ok(&format!("desk update d {}", DAYS[1]));
    let picked = column(&sandbox.rows("desk list d --watch 球団 --since 2026"), "article");
    assert_eq!(picked, column(&sandbox.rows("desk list d --match FC青葉 --since 2026"), "article"));
    assert_eq!(sandbox.json("desk brief d")["arrived"], 10);
    sandbox.ok("desk update d old.csv");
    assert_eq!(sandbox.json("desk brief d")["arrived"], 13);
    sandbox.refuses("desk watch d 別 --clippings missing.csv", &["missing.csv"]);
    sandbox.refuses("desk list d --watch 別", &["no watch 別", "球団"]);
}

#[test]
fn a_watch_is_read_as_people_type_it_or_refused_with_the_cause() {
    let alike = [
        "[watch.自社]\nalways　=　\"北浜製紙\"",
        "[watch]\n\"自社\" = { Always = [\"北浜パルプ\", \"北浜製紙\"] }",
        "[watch.'自社']\nwords = [\"北浜パルプ、北浜製紙\"]\nsources = []",
    ];
    let sandbox = Sandbox::watching("");
    for settings in alike {
        sandbox.write("d/desk.toml", settings);
        assert_eq!(sandbox.picks("自社"), OURS, "{settings}");
    }
    let refused = [
        ("[watch.a]\nalwyas = 'x'", "unknown key alwyas"),
        ("[watch.a]\nalways = '(北浜'", "never closed"),
        ("[watch.a]\nalways = '北浜製紙、白帆電子'", "write OR"),
        ("[watch.a]\nnever = '北浜製紙 or 白帆電子'", "write OR"),
        ("[watch.a]\nwords = [1]", "list of words"),
        ("[watch.a]\n[watch.A]", "two watches"),
        ("[watch]\nalways = 'x'", "a table with a name"),
        ("[watches.a]", "[watch."),
    ];
    for (settings, cause) in refused {
        sandbox.write("d/desk.toml", settings);
        sandbox.refuses("desk brief d", &["desk.toml", cause]);
    }
}

#[test]
fn the_report_counts_by_week_and_measures_on_what_was_judged() {
    let sandbox = Sandbox::watching(WATCHES);
    sandbox.add_headlines("2026-04-13", &["北浜製紙が操業を再開"]);
    sandbox.ok("desk mark d --watch 自社 --no 1,7,10 --yes 11,9");
    let own = &sandbox.json("desk watches d")["watches"][0];
    let weeks = json!([{ "week": "2026-04-06", "picks": 4, "yes": 2, "no": 3 }, { "week": "2026-04-13", "picks": 1, "yes": 0, "no": 0 }]);
    assert_eq!(own["weeks"], weeks);
    // Its rule picks 1, 2, 11 and 12, of which 1 is wrong, and nothing foretells 9.
    assert_eq!(json!([own["judged"], own["precision"], own["recall"]]), json!([7, 0.75, 0.75]));
}

#[test]
fn eval_gates_the_watches_of_a_settings_file() {
    let sandbox = Sandbox::new();
    let labelled = [
        ("北浜製紙が増益", "自社"),
        ("北浜製紙杯が開幕", ""),
        ("北浜の新工場", "自社、税"),
        ("宿泊税を導入", "税"),
        ("桜が満開", "花"),
    ];
    sandbox.write_rows(
        "l.jsonl",
        labelled.map(|(title, label)| json!({ "title": title, "label": label })),
    );
    let settings = "[watch.自社]\nalways = '北浜製紙'\n[watch.税]\nalways = '宿泊税'";
    sandbox.write("desk.toml", settings);
    let eval = "eval l.jsonl --labels label --config desk.toml";
    let scores = sandbox.json(&format!("{eval} --save-baseline b.json"));
    assert_eq!(json!([scores["precision"], scores["recall"]]), json!([0.75, 0.5]));
    assert_eq!(column(list(&scores["mistakes"]), "mistake"), ["wrong", "missed", "missed"]);
    assert!(sandbox.ok(&format!("{eval} --min f1=0.5")).stderr.contains("花"));
    assert_eq!(sandbox.run(&format!("{eval} --min recall=0.6")).code, 1);
    sandbox.write("desk.toml", settings.replace("宿泊税", "消費税"));
    assert_eq!(sandbox.run(&format!("{eval} --baseline b.json")).code, 1);
    sandbox.refuses(&format!("{eval} --min ari=0.5"), &["no ari"]);
}

#[derive(Clone, Debug)]
enum Step {
    Mark(u64, Option<bool>),
    Undo,
    Send,
    Update,
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        6 => (1..=20u64, any::<Option<bool>>()).prop_map(|(article, belongs)| Step::Mark(article, belongs)),
        1 => Just(Step::Undo),
        1 => Just(Step::Send),
        1 => Just(Step::Update),
    ]
}

proptest! {
    #![proptest_config(Config { cases: 16, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_marks_on_other_articles_overrule_a_rule(steps in prop::collection::vec(step(), 4..24)) {
        let sandbox = Sandbox::watching("[watch.a]\nalways = '北浜製紙 OR 条例案'\nnever = '操業停止 OR 審議 OR 株価'\nwords = ['統合', '火災']");
        let desk = Session::default().desk(sandbox.path("d")).unwrap();
        let mut history = vec![BTreeMap::new()];
        for (at, step) in steps.iter().enumerate() {
            match *step {
                Step::Mark(article, belongs) => {
                    desk.correct(&[], &[Mark { article, watch: "a".into(), belongs }]).unwrap();
                    let mut marks = history[history.len() - 1].clone();
                    if marks.insert(article, belongs).flatten() != belongs {
                        history.push(marks);
                    }
                }
                Step::Undo if history.len() > 1 => {
                    desk.undo(None).unwrap();
                    history.pop();
                }
                Step::Undo => prop_assert!(desk.undo(None).is_err()),
                Step::Send => desk.record_sent(&desk.brief(&Default::default()).unwrap()).unwrap(),
                Step::Update => {
                    let texts = [format!("北浜製紙の工場、火災から{at}日"), format!("経営統合から{at}日 株価は上昇")];
                    desk.update(Input::texts(&texts)).unwrap();
                }
            }
            desk.list(Selection::default()).unwrap().for_each_row(|row| {
                let has = |words: &[&str]| words.iter().any(|word| row.input.article.text.contains(word));
                let by_rule = if has(&["操業停止", "審議", "株価"]) { Some(false) } else { has(&["北浜製紙", "条例案"]).then_some(true) };
                if let Some(belongs) = history[history.len() - 1].get(&row.article).copied().flatten().or(by_rule) {
                    assert_eq!((!row.watches.is_empty(), row.maybe.len()), (belongs, 0), "article {}", row.article);
                }
                Ok(())
            }).unwrap();
        }
    }
}

#[test]
fn a_desk_of_version_1_keeps_its_picks_its_marks_and_what_was_sent() {
    let sandbox = Sandbox::with_desk(&[]);
    sandbox.write("d/desk.sqlite", sandbox.read("tests/fixtures/v1-desk-watches.sqlite"));
    sandbox.write("d/desk.toml", WATCHES.replace("企業", "他社"));
    assert_eq!(
        (sandbox.picks("自社"), sandbox.picks("企業")),
        (vec![1, 11, 12], vec![5, 6, 8, 14, 18])
    );
    let brief = sandbox.json("desk brief d");
    assert_eq!(
        json!([brief["arrived"], column(list(&brief["sections"]), "articles")]),
        json!([10, [0, 2]])
    );
    sandbox.ok("desk undo d");
    assert_eq!(sandbox.picks("自社"), OURS);
}
