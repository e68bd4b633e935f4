use crate::support::*;
use shiwake_corpus::ReadOptions;

const DATELINE: &str = "2026/04/06 朝凪新聞 朝刊 3ページ 512文字";

fn joined(form: &str, between: &str) -> String {
    let each = (1..).zip(NEWS).map(|(number, (title, body))| {
        form.replace("{n}", &number.to_string())
            .replace("{title}", title)
            .replace("{body}", body)
            .replace("{dateline}", DATELINE)
    });
    each.collect::<Vec<_>>().join(between)
}

fn separated(separator: &str) -> ReadOptions {
    ReadOptions { separator: Some(separator.parse().unwrap()), ..ReadOptions::default() }
}

#[test]
fn articles_with_plain_separators_are_many() {
    for (form, between) in [
        ("{title}\n{dateline}\n{body}", "\n\n"),
        ("{dateline}\n{title}\n{body}", "\r\n"),
        ("No.0000{n}\n2026年04月06日　朝刊　１社会\n{title}\n{body}", "\n"),
        ("{title}\n{dateline}\n{body}", "\n──────\n"),
        ("{title}\n2026年4月6日\n{body}", "\n=====\n"),
        ("【日付】2026-04-06\n【見出し】{title}\n【本文】\n{body}", "\n"),
        ("https://example.jp/{n}\n2026-04-06\n{title}\n{body}", "\n"),
    ] {
        let articles = read("a.txt", joined(form, between)).unwrap();
        assert!(articles.iter().all(|article| moment(article) == "2026-04-06"), "{form}");
        assert_eq!(texts(Ok(articles)), news_texts(), "{form}");
    }
}

#[test]
fn a_download_s_cover_is_skipped_and_its_datelines_name_the_outlet() {
    let (articles, notes) = read_noted(
        "a.txt",
        format!("検索結果 4件\n\n{}", joined("{title}\n{dateline}\n{body}", "\n")),
    );
    assert_eq!((articles[1].outlet.as_deref(), articles[1].id.text()), (Some("朝凪新聞"), "6"));
    assert!(articles.len() == 4 && notes.contains("above its first article"), "{notes}");
}

#[test]
fn wikiextractor_s_documents_keep_their_ids_and_addresses() {
    let form = "<doc id=\"1{n}\" url=\"https://example.jp/{n}\" title=\"{title}\">\n{title}\n\n{body}\n\n</doc>";
    let articles = read("wiki_00", joined(form, "\n")).unwrap();
    assert_eq!(
        (articles[1].id.text(), articles[1].url.as_deref()),
        ("12", Some("https://example.jp/2"))
    );
    assert_eq!(texts(Ok(articles)), news_texts());
}

#[test]
fn where_it_is_unclear_the_user_says_which() {
    let text = joined("{title}\n{body}", "\n-----\n");
    assert_fails(read("a.txt", &text), &["a.txt, line 4", "`separator`", "`separator=none`"]);
    assert_eq!(texts(read_with("a.txt", &text, separated("^-+$"))), news_texts());
    assert_eq!(texts(read_with("a.txt", &text, separated("none"))), [text.as_str()]);
    assert_fails(read_with("a.txt", &text, separated("^=+$")), &["a.txt", "no line matches"]);
}

#[test]
fn a_pattern_may_match_a_marker_a_blank_line_or_the_headline() {
    for (form, between, pattern) in [
        ("@@ 記事 {n}\n{title}\n{body}", "\n", r"^@@ 記事 \d+"),
        ("{title}\n{body}", "\n\n", "^$"),
        ("{title}\n{body}", "\n", "^[^。\n]+$"),
    ] {
        assert_eq!(
            texts(read_with("a.txt", joined(form, between), separated(pattern))),
            news_texts(),
            "{pattern}"
        );
    }
}

#[test]
fn an_ordinary_article_with_rules_or_dates_stays_one() {
    let opening = "倉庫火災の経緯\n火災から一週間がたった。\n";
    for rest in [
        joined("{body}", "\n-----\n"),
        joined("続報\n{body}", "\n＊＊＊\n"),
        joined("2026年4月{n}日\n{body}", "\n---\n"),
        joined("2026年4月{n}日 朝刊\n{body}", "\n"),
        joined("2026年4月{n}日 朝凪新聞 朝刊 3ページ", "\n"),
        joined("タイトル：{title}\n{body}", "\n"),
    ] {
        assert_eq!(read("a.txt", format!("{opening}{rest}")).unwrap().len(), 1, "{rest}");
    }
}

#[test]
fn a_headline_keeps_its_second_line_and_a_flash_needs_no_page() {
    let dateline = |at: usize| {
        ["2026/04/01 朝凪新聞 朝刊 3ページ", "2026/04/03 15:30 朝凪速報ニュース"]
            [usize::from(at == 1)]
    };
    let parts = (0..)
        .zip(NEWS)
        .map(|(at, (title, lead))| format!("{title}\n副見出し\n{}\n\n{lead}\n\n", dateline(at)));
    let texts: Vec<String> =
        read("a.txt", parts.collect::<String>()).unwrap().into_iter().map(|a| a.text).collect();
    assert_eq!(texts, NEWS.map(|(title, lead)| format!("{title}\n副見出し\n{lead}")));
}

#[test]
fn archives_with_codes_or_lengths_are_many() {
    for layout in [
        "＼ＩＤ＼1\n＼ＡＤ＼０１\n＼Ｔ１＼{title}\n＼Ｔ２＼{lead}\n",
        "{title}\n420 語\n2026 年 4 月 1 日\n{lead}\n\n",
    ] {
        let file = NEWS
            .map(|(title, lead)| layout.replace("{title}", title).replace("{lead}", lead))
            .concat();
        let texts: Vec<String> = read("a.txt", file).unwrap().into_iter().map(|a| a.text).collect();
        assert_eq!(texts, news_texts(), "{layout}");
    }
}
