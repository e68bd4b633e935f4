//! The brief, sending it, and reading its workbook back.

use crate::desk::DAYS;
use crate::sandbox::*;
use crate::watches::{OURS, WATCHES};
use pulldown_cmark::{Event, Options, Parser, Tag};
use serde_json::{Value, json};

impl Sandbox {
    /// The numbers of a brief's picks, sorted.
    fn briefed(&self, flags: &str) -> Vec<u64> {
        let rows = self.rows(&format!("desk brief d {flags}"));
        let mut numbers: Vec<u64> = rows
            .iter()
            .filter(|row| row["reason"] != "maybe")
            .map(|row| row["article"].as_u64().unwrap())
            .collect();
        numbers.sort_unstable();
        numbers
    }

    /// Saves a brief's workbook again as a user would: sorted, under a title, and with these cells
    /// filled in, each by its article and its column.
    fn fill_in(&self, name: &str, cells: &[(u64, usize, &str)]) {
        let mut grid = self.grid(name);
        for &(article, column, text) in cells {
            grid.iter_mut().find(|row| row[10] == article.to_string()).unwrap()[column] =
                text.to_owned();
        }
        grid[1..].sort_by_key(|row| row[4].clone());
        let mut book = rust_xlsxwriter::Workbook::new();
        book.add_worksheet().write(0, 0, "4月7日").unwrap().write_row_matrix(2, 0, grid).unwrap();
        book.save(self.path(name)).unwrap();
    }
}

fn titles(stories: &Value) -> Vec<&str> {
    list(stories).iter().map(|story| story["articles"][0]["title"].as_str().unwrap()).collect()
}

#[test]
fn each_article_stands_once_in_the_users_order_under_the_watch_that_is_sure_of_it() {
    let sandbox =
        Sandbox::watching(&format!("[watch.災害]\nwords = ['火災', '地震', '宿泊税']\n{WATCHES}"));
    let sections = sandbox.json("desk brief d")["sections"].clone();
    assert_eq!(column(list(&sections), "watch"), ["災害", "自社", "企業"]);
    assert_eq!(json!([sections[0]["elsewhere"], sections[1]["articles"]]), json!([4, 4]));
    assert!(titles(&sections[0]["stories"])[0].contains("宿泊税"), "three outlets come before one");
    for form in ["md", "html", "text"] {
        let page = sandbox.ok(&format!("desk brief d --format {form}")).stdout;
        for row in sandbox.rows("desk list d").iter().filter(|row| row["watches"] != json!([])) {
            assert_eq!(page.matches(row["url"].as_str().unwrap()).count(), 1, "{form}: {row}");
        }
    }
}

#[test]
fn our_article_titles_its_story_and_each_one_has_its_link_however_large_that_is() {
    let sandbox = Sandbox::watching("[watch.a]\nalways = '青葉精機'\nwords = ['経営統合']");
    let article = |at: usize| {
        let firms = if at.is_multiple_of(3) {
            "青葉精機も合流を検討"
        } else {
            "来春に持ち株会社"
        };
        json!({ "title": format!("峰倉精機と白帆電子が経営統合 {firms}"), "date": "2026-04-07", "outlet": format!("第{at}新聞"), "url": format!("https://example.com/{at}/x") })
    };
    sandbox.update((0..60).map(article));
    let ours = column(&sandbox.rows("desk list d --match 青葉精機"), "url");
    assert!(
        titles(&sandbox.json("desk brief d")["sections"][0]["stories"])[0].contains("青葉精機")
    );
    for form in ["md", "html", "text"] {
        let page = sandbox.ok(&format!("desk brief d --format {form}")).stdout;
        assert!(
            ours.len() == 20 && ours.iter().all(|url| page.contains(url.as_str().unwrap())),
            "{page}"
        );
        assert!(page.matches("https://").count() < 40, "{page}");
    }
}

#[test]
fn a_brief_has_what_came_since_the_last_one_that_was_sent() {
    let sandbox = Sandbox::with_desk(&DAYS[..1]);
    sandbox.write("d/desk.toml", WATCHES);
    assert_eq!(sandbox.briefed("--sent"), [1, 2, 5, 6]);
    assert!(sandbox.ok("desk brief d --sent --lang ja").stdout.contains("新しい記事はありません"));
    assert_eq!(sandbox.briefed("--again --sent"), [1, 2, 5, 6]);

    sandbox.ok(&format!("desk update d {}", DAYS[1]));
    assert_eq!(sandbox.briefed(""), [11, 12, 14, 18]);
    let firms = &sandbox.json("desk brief d")["sections"][1]["stories"];
    let status = |article| {
        list(firms).iter().find(|story| story["articles"][0]["article"] == article).unwrap()["status"].clone()
    };
    assert_eq!([status(14), status(18)], ["continuing", "new"]);
    assert_eq!(sandbox.briefed("--match 北浜製紙 --sent"), OURS);
    assert_eq!(sandbox.briefed(""), [14, 18]);
}

#[test]
fn each_team_has_its_own_sending() {
    let sandbox = Sandbox::watching(&format!("{WATCHES}[watch.火]\nalways = '鎮火'"));
    assert_eq!(sandbox.briefed("--watch 自社 --sent"), OURS);
    assert_eq!(sandbox.briefed("--watch 火 --sent"), [11]);
    assert_eq!(sandbox.briefed("--watch 自社 --again"), OURS);
    assert_eq!(sandbox.briefed("--watch 火"), [0; 0]);
    sandbox.refuses("desk brief d --watch 企業 --again", &["take back"]);
}

#[test]
fn nothing_is_sent_unless_every_output_is_whole() {
    let sandbox = Sandbox::watching(WATCHES);
    let unsent = sandbox.briefed("");
    sandbox.refuses("desk brief d --sent -o a.md -o missing/b.html", &["b.html"]);
    sandbox.refuses("desk brief d --sent -o a.pdf", &[".html"]);
    sandbox.refuses("desk brief d --sent -o d/desk.toml --format md", &["desk.toml"]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(
        sandbox.command("desk brief d --sent").stdout(writer).status().unwrap().code(),
        Some(2)
    );
    assert_eq!(sandbox.briefed(""), unsent);
}

#[test]
fn an_article_that_names_us_only_after_an_edit_is_sent_again() {
    let sandbox = Sandbox::watching(WATCHES);
    let version =
        |text| json!({ "text": text, "date": "2026-04-08", "url": "https://example.com/news/77" });
    sandbox.update([version("川に排水が流出 工場から有害物質か\n市が原因を調べている。")]);
    sandbox.ok("desk brief d --sent");
    sandbox.update([version(
        "川に排水が流出 工場から有害物質か\n市が原因を調べている。工場は北浜製紙のものだった。",
    )]);
    assert_eq!(sandbox.briefed(""), [21]);
}

#[test]
fn with_no_watches_it_has_the_top_stories_and_a_quiet_day_says_so_in_every_form() {
    let sandbox = Sandbox::watching("");
    let top = &sandbox.json("desk brief d")["sections"][0]["stories"];
    assert!(list(top).len() == 10 && titles(top)[0].contains("製紙"), "{top}");
    sandbox.write("d/desk.toml", "[watch.a]\nalways = '隕石'");
    sandbox.ok("desk brief d --lang en -o b.md -o b.html -o b.txt -o b.xlsx");
    let pages =
        ["b.md", "b.html", "b.txt"].map(|name| String::from_utf8(sandbox.read(name)).unwrap());
    assert!(
        pages
            .iter()
            .chain([&sandbox.grid("b.xlsx").concat().concat()])
            .all(|page| page.contains("A quiet brief"))
    );
}

#[test]
fn no_watch_asks_about_more_than_five_articles() {
    let sandbox = Sandbox::with_desk(&[]);
    sandbox.write("d/desk.toml", "[watch.a]\nwords = ['優勝', '逆転']");
    let texts = news(&TOPICS);
    sandbox.update(
        texts.iter().enumerate().map(
            |(at, text)| json!({ "text": text, "date": format!("2026-04-{:02}", 1 + at % 20) }),
        ),
    );
    assert!(sandbox.rows("desk list d --where maybe=a").len() > 5);
    assert_eq!(list(&sandbox.json("desk brief d")["sections"][0]["maybes"]).len(), 5);
}

#[test]
fn users_text_stays_text_in_every_form() {
    let title = "=1+1 北浜製紙 <script>x</script> [a](https://b.example) **c** `d` ![e](f) &amp; | ~~g~~ \\";
    let sandbox = Sandbox::watching("[watch.'<i>#1</i>']\nalways = '=1+1'");
    sandbox.update([
        json!({ "title": title, "outlet": "<b>媒体</b>\u{1b}[2J", "url": "https://example.com/a(1)\"><img>", "date": "2026-04-08" }),
        json!({ "title": "=1+1 @channel 別の見出し", "url": "javascript:alert(1)", "date": "2026-04-08" }),
    ]);
    let kept = sandbox.article("script")["title"].as_str().unwrap().to_owned();
    sandbox.ok("desk brief d -o b.md -o b.html -o b.txt -o b.xlsx");
    let [markdown, html, text] =
        ["b.md", "b.html", "b.txt"].map(|name| String::from_utf8(sandbox.read(name)).unwrap());

    let (mut shown, mut links) = (String::new(), Vec::new());
    for event in Parser::new_ext(&markdown, Options::all() - Options::ENABLE_SMART_PUNCTUATION) {
        match event {
            Event::Text(text) => shown += &text,
            Event::Start(Tag::Link { dest_url, .. }) => links.push(dest_url),
            Event::Start(
                Tag::Heading { .. }
                | Tag::Paragraph
                | Tag::List(_)
                | Tag::Item
                | Tag::Strong
                | Tag::BlockQuote(_),
            )
            | Event::End(_) => {}
            other => panic!("{other:?} in {markdown}"),
        }
    }
    assert!(
        shown.contains(&kept) && shown.contains("<i>#1</i>") && !shown.contains('@'),
        "{markdown}"
    );
    assert!(links.len() == 1 && links[0].starts_with("https://example.com/a%281%29"), "{links:?}");
    assert!(
        ["<script", "<img", "<i>", "<b>媒体", "javascript:", "<style"]
            .iter()
            .all(|markup| !html.contains(markup)),
        "{html}"
    );
    assert!(text.contains(&kept) && !text.contains('\u{1b}'));
    assert!(sandbox.grid("b.xlsx").concat().contains(&kept));
}

#[test]
fn a_workbook_comes_back_sorted_with_its_marks_and_moves_in_either_language() {
    for (lang, [yes, no]) in [("en", ["Yes", "no"]), ("ja", ["○", "×"])] {
        let sandbox = Sandbox::watching(WATCHES);
        let before = sandbox.rows("desk list d");
        sandbox.ok(&format!("desk brief d -o b.xlsx --sent --lang {lang}"));
        assert!(sandbox.ok("desk mark d b.xlsx").stderr.contains("nothing changed"));
        sandbox.fill_in(
            "b.xlsx",
            &[(1, 2, no), (2, 3, "企業"), (11, 0, "企業"), (12, 2, yes), (12, 3, "企業")],
        );
        let said = sandbox.ok("desk mark d b.xlsx").stderr;
        assert!(said.contains("1 yes and 3 no for 自社; 3 yes for 企業"), "{said}");
        assert_eq!(
            (sandbox.picks("自社"), sandbox.picks("企業")),
            (vec![12], vec![2, 5, 6, 11, 12, 14, 18])
        );
        sandbox.ok("desk undo d");
        assert_eq!(sandbox.rows("desk list d"), before);
    }
}

#[test]
fn a_wrong_table_of_marks_changes_nothing_and_a_removed_article_blocks_none() {
    let sandbox = Sandbox::watching(WATCHES);
    for (row, cause) in [
        ("2,自社,perhaps", "neither yes nor no"),
        ("2,他,no", "no watch 他"),
        ("99,自社,no", "no article 99"),
        ("1,自社,yes", "two different"),
        ("2,,no", "names no watch"),
    ] {
        sandbox.write("m.csv", format!("article,watch,mark\n1,自社,no\n{row}"));
        sandbox.refuses("desk mark d m.csv", &["m.csv", cause]);
    }
    assert_eq!(sandbox.picks("自社"), OURS);
    sandbox.ok("desk remove d --article 2");
    sandbox.write("m.csv", "Article,Watch,Mark\nNo.1,自社,no\n2,自社,no");
    sandbox.ok("desk mark d m.csv");
    assert_eq!(sandbox.picks("自社"), [11, 12]);
}

#[test]
fn a_workbook_of_another_desk_is_refused() {
    let sandbox = Sandbox::watching(WATCHES);
    sandbox.ok("desk brief d -o b.xlsx");
    sandbox.fill_in("b.xlsx", &[(5, 2, "yes")]);
    sandbox.write("e/desk.toml", WATCHES);
    sandbox.ok("desk init e");
    sandbox.ok(&format!("desk update e news {}", DAYS[0]));
    sandbox.refuses("desk mark e b.xlsx", &["another desk"]);
}

#[test]
fn marks_that_were_never_read_survive_the_next_brief() {
    let sandbox = Sandbox::watching(WATCHES);
    sandbox.ok("desk brief d -o b.xlsx");
    sandbox.ok("desk brief d -o b.xlsx");
    sandbox.fill_in("b.xlsx", &[(2, 2, "no")]);
    assert!(sandbox.ok("desk brief d -o b.xlsx -q").stderr.contains("b.marked-1.xlsx"));
    sandbox.ok("desk mark d b.marked-1.xlsx");
    assert_eq!(sandbox.picks("自社"), [1, 11, 12]);
    sandbox.ok("desk brief d -o b.marked-1.xlsx");
    assert_eq!(
        std::fs::read_dir(sandbox.path(""))
            .unwrap()
            .filter(|file| file.as_ref().unwrap().path().extension().is_some())
            .count(),
        2
    );
}

#[test]
fn a_brief_that_lies_among_the_sources_is_not_taken_for_news() {
    let sandbox = Sandbox::watching(WATCHES);
    sandbox.write("inbox/a.txt", "桜が満開");
    for lang in ["en", "ja"] {
        let files = ["md", "html", "txt", "xlsx", "csv", "json", "jsonl"]
            .map(|form| format!(" -o inbox/{lang}.{form}"));
        sandbox.ok(&format!("desk brief d --lang {lang}{}", files.concat()));
    }
    let update = sandbox.json("desk update d inbox");
    assert_eq!(json!([update["added"], update["edited"], update["known"]]), json!([1, 0, 0]));
    sandbox.refuses("desk update d inbox/ja.xlsx", &["desk mark"]);
}
