//! A desk's everyday commands.

use crate::sandbox::*;
use serde_json::{Value, json};

pub const FIRE: &str =
    "汐見市の製紙工場で火災 倉庫2棟が全焼\n北浜製紙の工場から火が出て、住民80人が避難した。";
const TAX: &str = "県が宿泊税の条例案\n県は宿泊税を導入する条例案を県議会に提出する。";

impl Sandbox {
    /// With the desk `d`, which has taken in these files one at a time.
    pub fn with_desk(files: &[&str]) -> Self {
        let sandbox = Self::new();
        sandbox.ok("desk init d");
        files.iter().for_each(|file| _ = sandbox.ok(&format!("desk update d {file}")));
        sandbox
    }

    pub fn update(&self, rows: impl IntoIterator<Item = Value>) -> Value {
        self.write_rows("rows.jsonl", rows);
        self.json("desk update d rows.jsonl")
    }

    pub fn listed(&self, key: &str) -> Vec<Value> {
        column(&self.rows("desk list d"), key)
    }

    /// The row of the first article that has this word.
    pub fn article(&self, word: &str) -> Value {
        self.rows(&format!("desk list d --match {word}")).remove(0)
    }
}

pub const DAYS: [&str; 2] = ["examples/days/monday.csv", "examples/days/tuesday.csv"];

fn holds(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}

#[test]
fn an_article_is_kept_once_with_its_text_time_outlet_and_columns() {
    let sandbox = Sandbox::with_desk(&[]);
    let row = json!({ "id": "k7", "text": FIRE, "date": "2026-04-05T21:30:00Z", "outlet": "朝凪新聞", "担当": "社会部", "story": "火事" });
    assert_eq!(sandbox.update([row.clone(), row.clone()])["added"], 1);
    let stored = sandbox.read("d/desk.sqlite");
    assert_eq!(sandbox.update([row])["known"], 1);
    assert_eq!(sandbox.read("d/desk.sqlite"), stored);

    let rows = sandbox.rows("desk list d");
    let keys =
        ["article", "id", "date", "time", "outlet", "担当", "input_story", "text", "story_size"];
    assert_eq!(
        (rows.len(), json!(keys.map(|key| &rows[0][key]))),
        (1, json!([1, "k7", "2026-04-06", "06:30", "朝凪新聞", "社会部", "火事", FIRE, 1]))
    );
}

#[test]
fn a_story_is_read_from_its_first_article_to_its_last_whatever_order_they_came_in() {
    let sandbox = Sandbox::with_desk(&[DAYS[1], DAYS[0]]);
    let story = &sandbox.article("製紙")["story"];
    let days = column(&sandbox.rows(&format!("desk list d --story {story}")), "date");
    assert_eq!(days, ["2026-04-06", "2026-04-06", "2026-04-07", "2026-04-07"]);
    assert!(
        sandbox
            .ok(&format!("desk list d --story {story} --full-text"))
            .stdout
            .contains("消防車14台")
    );
}

#[test]
fn an_edit_replaces_the_text_and_an_older_copy_does_not_bring_it_back() {
    let sandbox = Sandbox::with_desk(&[]);
    let version = |people: &str, day: u8, url: &str| json!({ "text": FIRE.replace("80人", people), "date": format!("2026-04-0{day}"), "url": format!("https://example.jp/n/1{url}") });
    sandbox.update([version("80人", 6, "")]);
    assert_eq!(sandbox.update([version("95人", 8, "?utm_source=mail")])["edited"], 1);
    sandbox.update([version("80人", 6, "")]);
    sandbox.update([version("90人", 7, "")]);
    let rows = sandbox.rows("desk list d");
    assert_eq!(
        (rows.len(), &rows[0]["article"], &rows[0]["date"]),
        (1, &json!(1), &json!("2026-04-06"))
    );
    assert_eq!(rows[0]["text"], FIRE.replace("80人", "95人"));
    assert!(sandbox.rows("desk list d --match 80人").is_empty());
}

#[test]
fn articles_that_only_share_an_address_are_all_kept() {
    let forecast = |day: u8| {
        format!("{day}日の天気 県内は晴れ\n県内は高気圧に覆われ、おおむね晴れる見込みです。")
    };
    for (url, texts, days) in [
        ("https://example.jp/news/", [FIRE.to_owned(), TAX.to_owned()], [6, 6]),
        ("https://example.jp/oshirase.html", [FIRE.to_owned(), TAX.to_owned()], [6, 6]),
        ("https://example.jp/list/2", [FIRE.to_owned(), TAX.to_owned()], [6, 7]),
        ("https://example.jp/weather/130010", [forecast(6), forecast(7)], [6, 7]),
    ] {
        let sandbox = Sandbox::with_desk(&[]);
        for (text, day) in texts.iter().zip(days) {
            sandbox
                .update([json!({ "text": text, "url": url, "date": format!("2026-04-0{day}") })]);
        }
        assert_eq!(sandbox.listed("text"), texts, "{url}");
    }
}

#[test]
fn a_column_that_is_added_later_is_kept_beside_the_earlier_ones() {
    let sandbox = Sandbox::with_desk(&[]);
    sandbox.update([json!({ "text": FIRE, "担当": "社会部", "面": 1 })]);
    sandbox.update([json!({ "text": FIRE, "担当": "", "面": 3, "メモ": "要確認" })]);
    let row = sandbox.article("火災");
    assert_eq!(json!([row["担当"], row["面"], row["メモ"]]), json!(["社会部", 3, "要確認"]));
}

#[test]
fn undo_takes_decisions_back_one_at_a_time() {
    let sandbox = Sandbox::with_desk(&DAYS);
    let [fire, tax] = ["製紙", "宿泊税"].map(|word| sandbox.article(word)["story"].clone());
    let mut states = Vec::new();
    for command in [
        format!("rename d {tax}=県政"),
        format!("merge d {fire} {tax}"),
        "desk move d 1 --to new".to_owned(),
    ] {
        states.push(["story", "story_title"].map(|key| sandbox.listed(key)));
        sandbox.ok(&command);
    }
    assert_eq!(sandbox.article("宿泊税")["story_title"], "県政");
    for state in states.iter().rev() {
        sandbox.ok("desk undo d");
        assert_eq!(&["story", "story_title"].map(|key| sandbox.listed(key)), state);
    }
    assert!(sandbox.article("宿泊税")["story_title"].as_str().unwrap().contains("宿泊税"));
    sandbox.refuses("desk undo d", &["no decision"]);
}

#[test]
fn later_articles_follow_a_merge_and_go_back_when_it_is_undone() {
    let sandbox = Sandbox::with_desk(&[DAYS[0]]);
    let [fire, tax] = ["製紙", "宿泊税"].map(|word| sandbox.article(word)["story"].clone());
    sandbox.ok(&format!("merge d {fire} {tax}"));
    sandbox.ok(&format!("desk update d {}", DAYS[1]));
    let stories =
        |word: &str| column(&sandbox.rows(&format!("desk list d --match {word}")), "story");
    assert!(stories("'製紙 OR 宿泊税'").windows(2).all(|pair| pair[0] == pair[1]));
    sandbox.ok("desk undo d");
    assert_eq!((stories("製紙"), stories("宿泊税")), (vec![fire; 4], vec![tax; 3]));
}

#[test]
fn what_the_user_parted_stays_apart_and_later_articles_follow() {
    let sandbox = Sandbox::with_desk(&[]);
    let report = |day: u8, text: &str| json!({ "date": format!("2026-04-0{day}"), "text": format!("北浜製紙の汐見工場で火災 {text}") });
    let [fire, shares] = ["倉庫が全焼 消防が消火", "株価が急落 投資家が売り"];
    sandbox.update([report(6, fire), report(6, &format!("{fire}を続ける")), report(6, shares)]);
    assert_eq!(sandbox.listed("story"), [0, 0, 0]);
    assert!(
        sandbox.ok("desk split d 0").stderr.contains("moved 1 article from story 0 to new story 1")
    );
    sandbox.update([
        report(7, &format!("{shares}を急ぐ")),
        report(7, &format!("{fire}を終える")),
        report(8, &format!("{fire} {shares}")),
    ]);
    assert_eq!(sandbox.listed("story")[..5], [0, 0, 1, 1, 0]);
    assert!(sandbox.article("株価")["story_title"].as_str().unwrap().contains("株価"));
}

#[test]
fn a_table_of_marks_is_read_as_people_save_it() {
    let sandbox = Sandbox::with_desk(&DAYS);
    let (before, tax) = (sandbox.listed("story"), sandbox.article("宿泊税")["story"].clone());
    let text = format!(
        "修正の一覧\r\n\r\nメモ;Article;STORY\r\n;１;NEW\r\n;2;new\r\n別件;5.0;{tax}\r\n;6;\r\n"
    );
    sandbox.write("marks.csv", encoding_rs::SHIFT_JIS.encode(&text).0);
    sandbox.ok("desk mark d marks.csv");
    let after = sandbox.listed("story");
    assert!(
        after[0] == after[1]
            && !before.contains(&after[0])
            && after[4] == tax
            && after[5] == before[5]
    );
    assert!(sandbox.ok("desk mark d marks.csv").stderr.contains("nothing changed"));

    sandbox.ok("desk list d -o list.xlsx");
    assert!(sandbox.ok("desk mark d list.xlsx").stderr.contains("nothing changed"));
    for (rows, cause) in
        [("3,new\n99,0", "no article 99"), ("3,new\n4,後で", "line 3"), ("3,900", "no story 900")]
    {
        sandbox.write("bad.csv", format!("article,story\n{rows}\n"));
        sandbox.refuses("desk mark d bad.csv", &["bad.csv", cause]);
    }
    assert_eq!(sandbox.listed("story"), after);
}

#[test]
fn an_older_list_changes_only_the_rows_that_were_edited() {
    let sandbox = Sandbox::with_desk(&DAYS);
    sandbox.ok("desk list d -o list.xlsx");
    let mut rows = sandbox.rows("desk list d");
    sandbox.ok("desk move d 1 --to new");
    let mut expected = sandbox.listed("story");
    assert!(sandbox.ok("desk mark d list.xlsx").stderr.contains("nothing changed"));
    (rows[7]["story"], expected[7]) = (expected[2].clone(), expected[2].clone());
    sandbox.write_rows("list.jsonl", rows);
    sandbox.ok("desk mark d list.jsonl");
    assert_eq!(sandbox.listed("story"), expected);
}

#[test]
fn a_removed_article_leaves_no_trace_and_does_not_come_back() {
    let sandbox = Sandbox::with_desk(&DAYS);
    let url = "https://example.jp/n/1";
    let secret = |people: &str| json!({ "text": format!("黒岩鉱業で落盤 {people}が負傷\n坑道が崩れた。"), "url": url });
    sandbox.update([secret("3人")]);
    sandbox.update([secret("4人")]);
    sandbox.ok(&format!("merge d 0 {}", sandbox.article("黒岩")["story"]));
    sandbox.refuses("desk remove d", &["--match"]);
    sandbox.refuses("desk remove d --match 隕石", &["no article matches"]);
    assert!(sandbox.ok("desk remove d --match 黒岩").stderr.contains("removed 1 article"));
    sandbox.ok("desk undo d");
    assert_eq!(sandbox.update([secret("3人"), secret("5人")])["removed"], 2);
    assert_eq!(sandbox.listed("article").len(), 20);
    let stored = sandbox.read("d/desk.sqlite");
    assert!(
        holds(&stored, "製紙")
            && !["黒岩", "落盤", "坑道", url].iter().any(|word| holds(&stored, word))
    );
}

#[test]
fn a_desk_carries_on_a_stories_file_of_either_version() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("stories {} --save s --tightness 0.1", DAYS[0]));
    for (desk, file) in [("a", "s"), ("b", "tests/fixtures/v1.stories")] {
        let monday = sandbox.rows(&format!("stories {} --continue {file}", DAYS[0]));
        sandbox.ok(&format!("rename {file} {}=製紙火災", monday[0]["story"]));
        sandbox.ok(&format!("desk init {desk} --from {file}"));
        assert_eq!(
            sandbox.ok(&format!("rename {desk}")).stdout,
            sandbox.ok(&format!("rename {file}")).stdout
        );
        assert_eq!(
            sandbox.json(&format!("desk update {desk} {} {}", DAYS[1], DAYS[0]))["added"],
            10
        );
        let rows = sandbox.rows(&format!("desk list {desk} --story {}", monday[0]["story"]));
        assert_eq!(
            (rows.len(), &rows[0]["story_size"], &rows[0]["story_title"]),
            (4, &json!(4), &json!("製紙火災"))
        );
    }
    assert!(holds(&sandbox.read("a/desk.toml"), "tightness = 0.1"));
}

#[test]
fn a_desk_is_an_input_with_its_own_stories_and_settings() {
    let sandbox = Sandbox::with_desk(&DAYS);
    let fire = sandbox.article("製紙")["story"].clone();
    sandbox.ok(&format!("rename d {fire}=製紙火災"));
    let tuesday = sandbox.json("stories d --since 2026-04-07");
    let story = list(&tuesday["stories"]).iter().find(|story| story["story"] == fire).unwrap();
    assert_eq!(
        json!([story["title"], story["status"], story["size"], story["growth"]]),
        json!(["製紙火災", "continuing", 4, 2])
    );
    for flag in ["--save s", "--continue tests/fixtures/v1.stories"] {
        sandbox.refuses(&format!("stories d {flag}"), &["its own stories"]);
    }

    assert_eq!(column(&sandbox.rows("cluster d -k 3"), "article"), sandbox.listed("article"));
    sandbox.write("d/desk.toml", "[tokenizer]\nstop_words = [\"火災\"]\n");
    assert!(
        !sandbox.ok("tokenize d").stdout.contains(" 火災 ")
            && sandbox.ok("tokenize d --config default").stdout.contains(" 火災 ")
    );
    sandbox.write("d/desk.toml", "source = []\n");
    sandbox.refuses("desk update d news", &["desk.toml", "source"]);
}

#[test]
fn nothing_is_written_over_a_desk_and_its_report_names_no_folder() {
    let sandbox = Sandbox::with_desk(&[]);
    let folder = sandbox.path("news");
    sandbox.ok(&format!("desk update d '{}'", folder.display()));
    for command in [
        "desk init d",
        "desk list d -o d/desk.toml",
        "cluster news --save d/desk.sqlite",
        "stories news --save d/desk.sqlite",
    ] {
        sandbox.refuses(command, &["desk"]);
    }
    sandbox.refuses("desk list nowhere", &["nowhere", "desk init"]);
    sandbox.ok("stories d --report r.html");
    let report = sandbox.report("r.html").to_string();
    assert!(
        report.contains("spo_01")
            && !report.contains(folder.parent().unwrap().file_name().unwrap().to_str().unwrap())
    );
}

#[test]
fn a_list_that_is_left_among_the_sources_is_not_read_as_news() {
    let sandbox = Sandbox::with_desk(&["examples/days"]);
    for name in ["list.csv", "list.xlsx", "list.jsonl", "list.txt", "list.json"] {
        sandbox.ok(&format!("desk list d -o examples/days/{name}"));
    }
    let update = sandbox.json("desk update d examples/days");
    assert_eq!((&update["added"], &update["known"]), (&json!(0), &json!(20)));
}

#[test]
fn a_stories_file_holds_no_body_even_of_an_article_with_no_title() {
    let sandbox = Sandbox::new();
    let body = "汐見市の製紙工場で未明に火災があり、倉庫2棟が全焼した。けが人はいなかった。";
    sandbox.write_rows(
        "a.jsonl",
        [json!({ "text": body, "url": "https://example.jp/1", "outlet": "朝凪新聞" })],
    );
    let run = || sandbox.rows("stories a.jsonl --continue s --save s");
    let first = run();
    assert_eq!((&first[0]["story_title"], run()), (&json!(body), first.clone()));
    assert!(
        !["未明に", "example.jp", "朝凪", "a.jsonl"]
            .iter()
            .any(|text| holds(&sandbox.read("s"), text))
    );
}

#[test]
fn a_copy_that_says_less_erases_nothing_in_whatever_order_they_come() {
    let whole = news(&["spo"]).remove(0);
    let (title, body) = whole.trim().split_once('\n').unwrap();
    let copy = |text: &str, url: Option<&str>, time: &str| json!({ "title": title, "text": text, "url": url, "date": format!("2026-04-06 {time}") });
    let (url, teaser) =
        (Some("https://example.jp/n/5"), body.chars().take(40).collect::<String>() + "…");
    let mut copies = [
        copy(body, url, "06:00"),
        copy("", url, "07:00"),
        copy(&teaser, url, "08:00"),
        copy(body, None, "09:00"),
    ];
    for _ in 0..copies.len() {
        let sandbox = Sandbox::with_desk(&[]);
        copies.iter().for_each(|copy| _ = sandbox.update([copy.clone()]));
        assert!(sandbox.listed("text").contains(&json!(body.trim())));
        assert_eq!(sandbox.listed("url").iter().filter(|found| **found == json!(url)).count(), 1);
        copies.rotate_left(1);
    }
}

#[test]
fn an_article_is_the_same_with_and_without_its_url_and_two_urls_are_two_articles() {
    let row = |url: Option<&str>| json!({ "text": FIRE, "date": "2026-04-06", "url": url });
    let (one, other) = (Some("https://example.jp/n/5"), Some("https://example.jp/n/6"));
    for order in [[one, None, other], [None, one, other]] {
        let sandbox = Sandbox::with_desk(&[]);
        order.into_iter().for_each(|url| _ = sandbox.update([row(url)]));
        assert_eq!(sandbox.listed("url"), [json!(one), json!(other)]);
        sandbox.ok("desk remove d --match 火災");
        assert_eq!(sandbox.update(order.map(row))["removed"], 3);
    }
}

#[test]
fn a_text_that_an_unlike_one_replaced_is_restored_when_it_comes_again() {
    let sandbox = Sandbox::with_desk(&[]);
    let row = |text: &str| json!({ "text": text, "date": "2026-04-06", "url": "https://example.jp/info/2026.html" });
    for texts in [&[FIRE][..], &[TAX], &[TAX, FIRE], &[FIRE, TAX]] {
        sandbox.update(texts.iter().map(|text| row(text)));
    }
    assert_eq!(sandbox.listed("text"), [TAX, FIRE]);
}

#[test]
fn every_kind_of_file_in_an_inbox_is_read_and_articles_go_by_their_numbers() {
    let sandbox = Sandbox::with_desk(&[DAYS[0]]);
    sandbox.write(
        "news/a.rss",
        "<rss><channel><item><title>黒岩鉱業で落盤</title></item></channel></rss>",
    );
    assert_eq!(sandbox.json("desk update d news")["added"], 61);
    let number = &sandbox.article("黒岩")["article"];
    for command in ["stories d --all", "cluster d --all", &format!("explain {number} d")] {
        let printed = sandbox.ok(command).stdout;
        let line = printed.lines().find(|line| line.contains("黒岩鉱業で落盤")).unwrap();
        assert!(line.split_whitespace().any(|word| word.parse().ok() == number.as_u64()), "{line}");
    }
}

#[test]
fn a_mistyped_number_removes_nothing() {
    let sandbox = Sandbox::with_desk(&DAYS);
    sandbox.refuses("desk remove d --article 3,400", &["no article 400"]);
    assert_eq!(sandbox.listed("article").len(), 20);
}

#[test]
fn a_desk_of_version_1_opens_whole_and_goes_on() {
    let sandbox = Sandbox::with_desk(&[]);
    sandbox.write("d/desk.sqlite", sandbox.read("tests/fixtures/v1-desk.sqlite"));
    let expected = String::from_utf8(sandbox.read("tests/fixtures/v1-desk-expected.jsonl"));
    let (expected, found) = (parse_rows(&expected.unwrap()), sandbox.rows("desk list d"));
    for key in expected[0].as_object().unwrap().keys() {
        assert_eq!(column(&found, key), column(&expected, key), "{key}");
    }
    let again = sandbox.json(&format!("desk update d {}", DAYS[0]));
    assert_eq!(json!([again["known"], again["removed"], again["added"]]), json!([9, 1, 0]));
    sandbox.ok("desk undo d");
    sandbox.ok(&format!("desk update d {}", DAYS[1]));
    let fire = sandbox.article("鎮火");
    assert_eq!(json!([fire["story_title"], fire["story_size"]]), json!(["製紙火災", 4]));
}
