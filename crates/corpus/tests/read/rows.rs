use serde_json::json;
use shiwake_corpus::ReadOptions;

use crate::support::*;

#[test]
fn every_format_gives_the_same_text() {
    for (name, bytes) in [
        ("a.txt", "題\n一\n二\n"),
        ("a.jsonl", r#"{"Title":" 題","BODY":"一\r\n二\n"}"#),
        ("a.jsonl", r#"{"content":"題\n一\n二"}"#),
        (
            "a.json",
            "[\n {\n \"headline\": \"題\",\n \"text\": [\"一\", \"二\"], \"x\": \"\\\"],\"}\n]\n",
        ),
        ("a.json", r#"{"タイトル":"題","本文":"一\n二"}"#),
        ("a.csv", "見出し, ＴＥＸＴ \r\n題,\"一\r\n二\"\r\n"),
        ("a.csv", "title;text\n\n;\n題;\"一\n二\""),
        ("a.csv", "sep=;\ntitle;text\n題;\"一\n二\""),
        ("a.csv", "title\ttext\r題\t\"一\r二\"\r"),
        ("a.tsv", "title\ttext\n題\t\"一\n二\"\n"),
        ("a.csv", "記事一覧, 3月\nタイトル,調査\n\nid,title,text\n1,題,\"一\n二\"\n※ 速報値\n"),
        ("a.csv", "title,text\n見出し,本文\n題,\"一\n二\"\n\n出典: 新聞\n"),
    ] {
        assert_eq!(texts(read(name, bytes)), ["題\n一\n二"], "{bytes}");
    }
}

#[test]
fn a_title_alone_is_enough() {
    assert_eq!(texts(read("a.csv", "title\na;b\n注目の話\n")), ["a;b", "注目の話"]);
}

#[test]
fn no_text_column_or_a_choice_lists_the_columns_and_the_flag() {
    assert_fails(read("a.csv", "番号,記録\n1,x"), &["a.csv", "番号, 記録", "`text_column`"]);
    assert_fails(read("a.jsonl", r#"{"a":1,"b":2}"#), &["line 1", "a, b", "`text_column`"]);
    assert_fails(read("a.csv", "text,body\nx,y"), &["text, body", "`text_column`"]);
    assert_fails(read("a.csv", "title,見出し\nx,y"), &["title, 見出し", "`title_column`"]);
}

#[test]
fn flags_choose_columns_and_a_misspelt_one_fails() {
    let options = |id: &str| ReadOptions {
        text_column: Some("ＢＯＤＹ".into()),
        id_column: Some(id.into()),
        ..skip_bad()
    };
    for (name, bytes) in
        [("a.csv", "key,text,body\nk,x,y"), ("a.jsonl", r#"{"key":"k","text":"x","body":"y"}"#)]
    {
        let article = &read_with(name, bytes, options("key")).unwrap()[0];
        assert_eq!((&article.id, &*article.text), (&"k".into(), "y"));
        assert_eq!(article.fields.get("Text"), Some(&"x".into()));
        assert_fails(
            read_with(name, bytes, options("kye")),
            &["`id_column` kye", "key, text, body"],
        );
    }
}

#[test]
fn ids_come_back_as_given() {
    let ids = |name, bytes| {
        json!(read(name, bytes).unwrap().iter().map(|article| &article.id).collect::<Vec<_>>())
    };
    let lines = "{\"id\":7,\"text\":\"a\"}\n{\"id\":\"007\",\"text\":\"b\"}\n\n{\"text\":\"c\"}\n{\"id\":7,\"text\":null}";
    assert_eq!(ids("a.jsonl", lines), json!([7, "007", 4, 7]));
    assert_eq!(ids("a.csv", "id,text\n007,\"a\nb\"\n,b\n007,c"), json!(["007", 3, "007"]));
}

#[test]
fn other_columns_travel_in_order_even_without_distinct_names() {
    let article = &read("a.csv", "tag,text,,tag,url\na,x,b,c,http://example.com").unwrap()[0];
    let expected = json!({"tag": "a", "column_3": "b", "tag_4": "c", "url": "http://example.com"});
    assert_eq!(json!(article.fields).to_string(), expected.to_string());
    assert_eq!((article.row, article.url.as_deref()), (Some(2), Some("http://example.com")));
}

#[test]
fn a_broken_line_is_named_and_costs_only_itself() {
    for (name, bytes) in [
        ("a.jsonl", "{\"text\":\"a\"}\n\n{\"text\":\n{\"text\":\"b\"}"),
        ("a.jsonl", "{\"text\":\"a\"}\r\n\r\n[1]\r\n{\"text\":\"b\"}"),
        ("a.csv", "id,text\n1,a\n2,x,y\n3,b"),
        ("a.csv", "id,text\n1,a\n2,\"x\n3,b\n"),
        ("a.csv", "id,text\n1,a\n2,\"x\n3,\"b\"\n"),
        ("a.json", "[{\"text\":\"a\"},\n{\"text\":\"b\"},\n{\"text\""),
    ] {
        assert_fails(read(name, bytes), &[name, "line 3", "`skip_bad`"]);
        let folder = Folder::new();
        folder.write(name, bytes);
        let corpus = folder.open(name, skip_bad()).unwrap();
        assert_eq!(texts(all(&corpus)), ["a", "b"], "{bytes}");
        assert!(
            matches!(&corpus.skipped()[..], [only] if only.bad && only.reason.contains("line 3"))
        );
    }
}

#[test]
fn unquoted_tsv_keeps_its_quotation_marks() {
    let articles = read("a.tsv", "title\ttext\n\"Yes\" he said\ta \"b\"\n");
    assert_eq!(texts(articles), ["\"Yes\" he said\na \"b\""]);
}
