//! Commands that change `desk.toml`.

use crate::sandbox::*;
use crate::watches::{OURS, WATCHES};
use serde_json::json;

const COMMENTED: [&str; 3] = [
    r#"# top
sources = [
  # feeds
  "../examples/days",  # daily
  "../news",  # archive
]
# above ours
[watch."自社"]  # beside ours
# above the rule
always = "北浜製紙"  # beside the rule

# above theirs
[watch."企業"]
words = [
  "統合",  # mergers
  "決算"   # results
]
# end
"#,
    r#"sources = ["../examples/days", "../news"]  # beside
[watch]
# above ours
"自社" = { always = "北浜製紙" }  # beside ours
# above theirs
"企業" = { words = ["統合", "決算"] }
"#,
    r#"[watch.自社]
always　=　"北浜製紙"  # beside the rule
[watch.企業]
words = "統合、決算"  # beside the words
sources = ["../examples/days", "../news"]  # astray
"#,
];

fn settings(sandbox: &Sandbox) -> String {
    String::from_utf8(sandbox.read("d/desk.toml")).unwrap()
}

#[test]
fn every_edit_takes_effect_and_keeps_the_comments() {
    for text in COMMENTED {
        let sandbox = Sandbox::watching(&text.replace('\n', "\r\n"));
        for edit in [
            "watch d 自社 --always '北浜製紙 OR 宿泊税' --never 審議",
            "watch d 企業 --words 決算,銀行 --rename '他社 \"A\"' --position 1",
            "watch d 球団 --words FC青葉",
            "sources d --add https://example.jp/a.xml --remove ../news",
        ] {
            sandbox.ok(&format!("desk {edit}"));
        }
        let (edited, watches) = (settings(&sandbox), sandbox.json("desk watches d"));
        for comment in text.lines().filter_map(|line| Some(&line[line.find('#')?..])) {
            assert!(edited.contains(&format!("{comment}\r\n")), "{comment} in {edited}");
        }
        assert_eq!(
            column(list(&watches["watches"]), "name"),
            ["他社 \"A\"", "自社", "球団"],
            "{edited}"
        );
        assert_eq!(watches["watches"][0]["words"], json!(["決算", "銀行"]));
        assert_eq!(sandbox.picks("自社"), [1, 2, 3, 4, 11, 12]);
        let sources = sandbox.ok("desk sources d").stdout;
        assert!(
            sources.contains("2 sources") && sources.contains("a.xml") && !sources.contains("news"),
            "{sources}"
        );
    }
}

#[test]
fn removing_a_watch_keeps_the_lines_of_comment_around_it() {
    let sandbox = Sandbox::watching(COMMENTED[0]);
    for name in ["自社", "企業"] {
        sandbox.ok(&format!("desk watch d {name} --remove"));
    }
    let left = settings(&sandbox);
    assert!(
        !left.contains("watch")
            && ["# above ours", "# above the rule", "# above theirs", "# end"]
                .iter()
                .all(|line| left.contains(line)),
        "{left}"
    );
}

#[test]
fn a_rename_keeps_the_marks_even_if_every_rule_changes_with_it() {
    let sandbox = Sandbox::watching(WATCHES);
    sandbox.ok("desk mark d --watch 自社 --yes 9");
    sandbox.ok("desk watch d 自社 --rename 税 --always 宿泊税");
    assert_eq!(sandbox.picks("税"), [3, 4, 9, 13]);
}

#[test]
fn an_edit_that_fails_changes_nothing() {
    let sandbox = Sandbox::watching(WATCHES);
    sandbox.refuses("desk watch d 自社 --rename 当社 --always '(北浜'", &["never closed"]);
    sandbox.refuses("desk watch d 自社 --rename 企業", &["already"]);
    sandbox.refuses("desk watch d 火災 --follow 999", &["no story 999"]);
    sandbox.refuses("desk sources d --add example.jp/a.xml", &["https://"]);
    assert_eq!((settings(&sandbox), sandbox.picks("自社")), (WATCHES.to_owned(), OURS.into()));
}

#[test]
fn a_source_that_fails_is_shown_until_it_works_and_the_brief_warns_of_it() {
    let sandbox = Sandbox::watching("sources = ['../inbox']");
    assert_eq!(sandbox.run("desk update d").code, 2);
    assert!(sandbox.ok("desk brief d --lang en").stdout.contains("1 source could not be read"));
    assert!(sandbox.ok("desk sources d").stdout.contains("not read yet"));
    sandbox.write("inbox/a.txt", "桜が満開");
    sandbox.ok("desk update d");
    assert_eq!(sandbox.json("desk brief d")["failed_sources"], 0);
    assert!(sandbox.ok("desk sources d").stdout.contains("last worked 20"));
}

#[test]
fn a_watch_that_moves_up_takes_its_comment_along_and_leaves_the_files_heading() {
    let (heading, [one, two]) = (
        "# settings\n# sources = []\n\n",
        ["# one\n[watch.a]\nwords = 'x'\n", "# two\n[watch.b]\nwords = 'y'\n"],
    );
    let sandbox = Sandbox::watching(&format!("{heading}{one}\n{two}"));
    sandbox.ok("desk watch d b --position 1");
    assert_eq!(settings(&sandbox), format!("{heading}{two}\n{one}"));
}
