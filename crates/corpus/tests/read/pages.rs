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

#[test]
fn no_paragraph_of_the_article_is_lost_and_none_is_added() {
    let (first, last, other) = ("サイレンで町が目覚めた。", "操業の再開は未定だ。", NEWS[1].1);
    let (own, others) =
        (format!("<p>{}</p>", NEWS[0].1).repeat(9), format!("<p>{other}</p>").repeat(12));
    let all = format!("<h1>{{title}}</h1><p>{first}</p>{own}<p>{last}</p>");
    for body in [
        format!(
            r#"<div aria-hidden="true"><article>{all}</article></div><div class="modal"><p>{other}</p></div>"#
        ),
        format!(
            r#"<article><header><h1>{{title}}</h1><p>{first}</p></header><div><div>{own}</div></div><div class="ad">広告</div><div><div><p>{last}</p></div></div></article>"#
        ),
        format!(
            r#"<article><h1>{{title}}</h1><p>{first}</p>{own}<div class="more" style="display:none"><p>{last}</p></div><div class="related"><p>{other}</p></div></article>"#
        ),
        format!(r#"<div>{all}</div><div id="comments">{others}</div>"#),
        format!(
            "<main><article>{all}</article><article><h1>次の記事</h1>{others}</article></main>"
        ),
    ] {
        let expected =
            format!("{}\n{first}\n{}{last}", NEWS[0].0, format!("{}\n", NEWS[0].1).repeat(9));
        assert_eq!(page("<title>{title} | 朝凪新聞</title>", &body).text, expected, "{body}");
    }
    let scripted = r#"<script type="application/ld+json">{"headline":"{title}","articleBody":"{lead}"}</script>"#;
    assert_eq!(page(scripted, "<div></div>").text, news_texts()[0]);
}

#[test]
fn other_times_on_a_page_are_passed_over() {
    let site = r#"<script type="application/ld+json">[{"@type":"WebSite","datePublished":"2010-01-01"}]</script>"#;
    for inside in [
        r#"<time class="updated">2026-04-09</time><time>2026-04-06 06:30</time>"#,
        r#"<div class="related"><time>2024-05-01</time></div><p class="date">公開日：2026年4月6日 6時30分</p>"#,
    ] {
        let body = format!("<article><h1>{{title}}</h1>{inside}<p>{{lead}}</p></article>");
        assert_eq!(moment(&page(site, &body)), "2026-04-06 06:30", "{inside}");
    }
}

#[test]
fn a_file_that_only_passes_for_an_article_is_refused() {
    for (name, text, cause) in [
        ("a.md", "| 見出し | 本文 |\n|-|-|\n| 火災 | 資材が焼けた。 |", "table"),
        ("a.xml", "<?xml version=\"1.0\"?><urlset></urlset>", "feed"),
        ("a.mhtml", "From: <Saved>\nContent-Type: multipart/related;", "HTML"),
    ] {
        assert_fails(read(name, text), &[name, cause]);
    }
}

#[test]
fn a_note_may_have_any_line_ends() {
    let note = "---\ntitle: 火災\n---\n第一報。\n\n了。".replace('\n', "\r");
    assert_eq!(read("a.md", note).unwrap()[0].text, "火災\n第一報。\n了。");
}
