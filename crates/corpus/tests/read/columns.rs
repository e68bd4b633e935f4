use crate::support::*;
use serde_json::{Value, json};

fn records(more: impl Fn(usize) -> Value) -> Value {
    let record = |(at, (title, body)): (usize, &(&str, &str))| {
        let mut record = json!({"title": title, "description": body});
        record.as_object_mut().unwrap().append(more(at).as_object_mut().unwrap());
        record
    };
    NEWS.iter().enumerate().map(record).collect()
}

#[test]
fn a_nearly_empty_column_is_not_the_text() {
    let rows = "港で火災,\n".repeat(20) + ",接続が時間切れとなったため取得できませんでした。";
    let (articles, notes) = read_noted("a.csv", format!("headline,error\n{rows}"));
    assert_eq!((&*articles[0].text, &*articles[20].text), ("港で火災", ""));
    assert!(notes.contains("not read as text: error"), "{notes}");
}

#[test]
fn a_summary_stands_in_for_content_that_is_missing_or_scraps() {
    let partly = records(|at| json!({"content": if at % 2 == 0 { NEWS[at].1 } else { "" }}));
    let scraps = records(|at| json!({"content": format!("{at}… [+120 chars]")}));
    for records in [partly, scraps] {
        assert_eq!(texts(read("a.json", records.to_string())), news_texts());
    }
}

#[test]
fn of_several_dates_that_of_publication_is_taken_and_named() {
    for [other, right] in [
        ["indexed_date", "publish_date"],
        ["date", "公開日時"],
        ["created_at", "posted"],
        ["更新日", "日付"],
        ["b", "a"],
    ] {
        let (articles, notes) =
            read_noted("a.csv", format!("title,{other},{right}\n港で火災,2026-04-08,2026-04-06"));
        assert_eq!(moment(&articles[0]), "2026-04-06", "{right}");
        assert!(notes.contains(&format!("from {right}, not {other}")), "{notes}");
    }
}

#[test]
fn every_list_of_a_json_object_is_read_or_named() {
    let all = records(|_| json!({}));
    let (first, second) = all.as_array().unwrap().split_at(1);
    let file = json!({"社会": first, "more": {"経済": second}, "errors": [{"message": "一部の記事は取得できませんでした。"}]});
    let (articles, notes) = read_noted("a.json", file.to_string());
    assert_eq!(articles[1].fields.get("list").unwrap().text(), "more.経済");
    assert_eq!(texts(Ok(articles)), news_texts());
    assert!(notes.contains("not errors"), "{notes}");
    let pages = json!([{"page": 1, "items": first}, {"page": 2, "items": second}]);
    assert_eq!(texts(read("a.json", pages.to_string())), news_texts());
}

#[test]
fn a_link_is_found_inside_a_list_and_a_text_is_not() {
    let file = records(
        |at| json!({"canonical": [{"href": format!("https://example.jp/{at}")}], "replies": [{"note": NEWS[at].0.to_owned() + "の件です。"}]}),
    );
    let (articles, notes) = read_noted("a.json", file.to_string());
    assert_eq!(articles[2].url.as_deref(), Some("https://example.jp/2"));
    assert_eq!(texts(Ok(articles)), news_texts());
    assert!(notes.contains("replies.0.note"), "{notes}");
}

#[test]
fn a_table_in_a_markdown_fence_is_its_rows() {
    let rows: String = NEWS.iter().map(|(title, body)| format!("{title},{body}\n")).collect();
    let (articles, notes) = read_noted(
        "a.csv",
        format!("表にしました。\n\n```csv\ntitle,text\n{rows}```\nご確認ください。\n"),
    );
    assert_eq!(texts(Ok(articles)), news_texts());
    assert!(notes.contains("a note in row 10"), "{notes}");
}

#[test]
fn a_zone_may_stand_beside_the_time() {
    for (names, cells) in [("published_utc", ""), ("pubDate,pubDateTZ", ",UTC")] {
        let table = format!("title,{names}\n港の倉庫で火災が起きた,2026-04-05 21:30:00{cells}");
        assert_eq!(moment(&read("a.csv", table).unwrap()[0]), "2026-04-06 06:30", "{names}");
    }
}

#[test]
fn services_exports_need_no_flag() {
    for record in [
        r#"{"title":"{title}","content":"ONLY AVAILABLE IN PAID PLANS","description":"{lead}"}"#,
        r#"{"title":{"rendered":"{title}"},"content":{"rendered":"{lead}"},"excerpt":{"rendered":"{title}です。"}}"#,
        r#"{"name":"{title}","description":"{lead}"}"#,
        r#"{"post_title":"{title}","post_content":"{lead}"}"#,
    ] {
        let lines =
            NEWS.map(|(title, lead)| record.replace("{title}", title).replace("{lead}", lead));
        let texts: Vec<String> =
            read("a.jsonl", lines.join("\n")).unwrap().into_iter().map(|a| a.text).collect();
        assert_eq!(texts, news_texts(), "{record}");
    }
}
