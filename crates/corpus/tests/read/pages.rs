use crate::support::*;
use shiwake_corpus::Article;

fn page(head: &str, body: &str) -> Article {
    let (title, lead) = NEWS[0];
    let html = format!("<!DOCTYPE html><html><head>{head}</head><body>{body}</body></html>");
    read("a.html", html.replace("{title}", title).replace("{lead}", lead)).unwrap().remove(0)
}

#[test]
fn only_the_article_is_read() {
    let teasers: String = NEWS[1..]
        .iter()
        .map(|(title, lead)| format!("<li><a href=\"/\">{title}</a><p>{lead}{lead}</p></li>"))
        .collect();
    for body in [
        format!("<h1>朝凪新聞</h1><div><h2>{{title}}</h2><p>{{lead}}</p></div><div><ul>{teasers}</ul></div>"),
        "<div><nav><a href=\"/\">トップ</a></div><article><p>{lead}</p></article>".into(),
        "<nav><a href=\"/\">トップ</a><div><p>{lead}</p></div>".into(),
        "<article><p class=\"photo-caption\">焼けた倉庫</p><p>{lead}</p><p>この記事は会員限定です。</p><p>残り300文字</p></article>".into(),
        "<div><p><a href=\"/1\">港の倉庫</a>から火が出て、<a href=\"/2\">保管していた資材</a>が焼けた。<a href=\"/3\">消防</a>が\n  <ruby>原因<rt>げんいん</rt></ruby>\n を調べている。</p></div>".into(),
    ] {
        let article = page("<title>{title} | 朝凪新聞</title>", &body);
        assert_eq!((&article.text, article.outlet.as_deref()), (&news_texts()[0], Some("朝凪新聞")), "{body}");
    }
}

#[test]
fn the_time_is_that_of_publication() {
    let time = "2026-04-05T21:30:00Z";
    for (head, in_article) in [
        (
            format!(
                r#"<meta property="article:published_time" content="{time}"><meta name="date" content="">"#
            ),
            String::new(),
        ),
        (format!(r#"<meta name="DC.date.issued" content="{time}">"#), String::new()),
        (
            format!(
                r#"<script type="application/ld+json">{{"@graph":[{{"@type":"WebSite"}},{{"datePublished":"{time}"}}]}}</script>"#
            ),
            String::new(),
        ),
        (String::new(), format!(r#"<time datetime="{time}">6日</time>"#)),
    ] {
        let body = format!(
            r#"<header><time datetime="2026-05-01">今日</time></header><article>{in_article}<p>{{lead}}</p></article>"#
        );
        assert_eq!(moment(&page(&head, &body)), "2026-04-06 06:30", "{head}");
    }
}

#[test]
fn a_relative_link_does_not_replace_a_whole_address() {
    let head = r#"<meta property="og:url" content="https://example.jp/1"><link rel="canonical" href="/1">"#;
    assert_eq!(page(head, "<p>{lead}</p>").url.unwrap(), "https://example.jp/1");
}

#[test]
fn an_empty_page_is_no_article() {
    for (name, text) in
        [("a.html", "<html><body><script>x</script></body></html>"), ("a.md", "\n"), ("a.xml", "")]
    {
        assert_fails(read(name, text), &[name, "no articles"]);
    }
}

#[test]
fn a_page_that_is_nested_without_end_is_refused() {
    assert_fails(read("a.html", "<div>".repeat(100_000)), &["a.html", "nested"]);
}

#[test]
fn front_matter_is_yaml_or_toml_and_only_at_the_top() {
    for front in [
        "---\ntitle: >-\n  速報:\n  火災\ndate: 2026-04-06 06:30:00 +0900 # 朝刊\n---",
        "---\nTitle: 速報: 火災\ndate: \"2026-04-05T21:30:00Z\"\ntags: [a\n...",
        "+++\ntitle = \"速報: 火災\" # 仮\ndate = 2026-04-06T06:30:00+09:00\n+++",
    ] {
        let article =
            &read("a.md", format!("{front}\n第一報。\n\n---\nnote: 続報\n\n---\n了。")).unwrap()[0];
        assert_eq!(
            (&*article.text, &*moment(article)),
            ("速報: 火災\n第一報。\nnote: 続報\n了。", "2026-04-06 06:30")
        );
    }
}
