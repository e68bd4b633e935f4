use crate::support::*;
use shiwake_corpus::{Article, ReadOptions};

fn rss(title: &str, items: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<rss version=\"2.0\"><channel><title>{title}</title><link>https://example.jp/</link>{items}</channel></rss>\n"
    )
}

fn item(parts: &str) -> Article {
    read("a.rss", rss("朝凪新聞", &format!("<item>{parts}</item>"))).unwrap().remove(0)
}

#[test]
fn every_version_gives_the_same_article() {
    let (title, body) = NEWS[0];
    let (url, time) = ("https://example.jp/1", "2026-04-05T21:30:00Z");
    let rdf = format!(
        r#"<rdf:RDF><channel><title>朝凪新聞</title></channel><item rdf:about="{url}"><title>{title}</title><description>{body}</description><dc:date>{time}</dc:date><dc:subject>社会</dc:subject></item></rdf:RDF>"#
    );
    let atom = format!(
        r#"<a:feed><a:title>朝凪新聞</a:title><a:entry><a:id>{url}</a:id><a:title>{title}</a:title><a:link rel="replies" href="/c"/><a:link href="{url}"/><a:content type="xhtml"><div><p>{body}</p></div></a:content><a:updated>2026-05-01T00:00:00Z</a:updated><a:published>{time}</a:published><a:category term="社会"/></a:entry></a:feed>"#
    );
    let old_atom = format!(
        r#"<feed version="0.3"><title>朝凪新聞</title><entry><id>{url}</id><title>{title}</title><issued>{time}</issued><dc:subject>社会</dc:subject><content mode="escaped"><![CDATA[<p>{body}</p>]]></content></entry></feed>"#
    );
    let rss = rss(
        "朝凪新聞 - 社会",
        &format!(
            "<item><comments>/c</comments><media:title>写真</media:title><title>{title}</title><link>/1</link><guid>{url}</guid><content:encoded>&lt;img src=\"a.png\"&gt;</content:encoded><description>{body}</description><pubDate>{time}</pubDate><category>社会</category></item>"
        ),
    );
    let json = serde_json::json!({"version": "https://jsonfeed.org/version/1.1", "title": "朝凪新聞", "items": [
        {"id": url, "url": url, "title": title, "summary": "港の倉庫…", "content_html": format!("<p>{body}</p>"), "date_published": time, "tags": ["社会"]}]});
    for (name, feed) in [
        ("a.rdf", rdf),
        ("a.atom", atom),
        ("a.xml", old_atom),
        ("a.rss", rss),
        ("a.json", json.to_string()),
    ] {
        let [article] = &read(name, &feed).unwrap()[..] else { panic!("{name}") };
        let found = (
            article.id.text(),
            article.url.as_deref(),
            article.outlet.as_deref(),
            &*moment(article),
        );
        assert_eq!(found, (url, Some(url), Some("朝凪新聞"), "2026-04-06 06:30"), "{name}");
        assert_eq!(
            (&article.text, article.fields.get("categories").unwrap().text()),
            (&news_texts()[0], "社会"),
            "{name}"
        );
    }
}

#[test]
fn stray_signs_are_text() {
    let article = item(
        "<title>M&A と <速報> 1 < 2 &amp; R&D;</title><link>https://example.jp/?a=1&b=2</link><description>前<br>後&nbsp;&#12354;</description>",
    );
    assert_eq!(article.text, "M&A と <速報> 1 < 2 & R&D;\n前\n後\u{a0}あ");
    assert_eq!(article.url.unwrap(), "https://example.jp/?a=1&b=2");
}

#[test]
fn an_item_s_own_source_is_its_outlet() {
    for source in [
        "<source url=\"https://example.jp/\">湾岸放送</source>",
        "<source><id>x</id><title>湾岸放送</title></source>",
        "<News:Source>湾岸放送</News:Source>",
        "<dc:publisher>湾岸放送</dc:publisher>",
    ] {
        assert_eq!(item(&format!("<title>火災</title>{source}")).outlet.unwrap(), "湾岸放送");
    }
}

#[test]
fn only_a_permalink_is_a_link() {
    assert_eq!(item("<guid>https://example.jp/2</guid>").url.unwrap(), "https://example.jp/2");
    assert_eq!(item("<guid isPermaLink=\"false\">https://example.jp/2</guid>").url, None);
}

#[test]
fn feeds_that_were_joined_are_all_read() {
    let feed = |name: &str| rss(name, "<item><title>火災</title></item>");
    let articles = read("joined", feed("朝凪新聞") + &feed("湾岸放送")).unwrap();
    let found: Vec<_> =
        articles.iter().map(|a| (a.id.text(), a.outlet.as_deref().unwrap())).collect();
    assert_eq!(found, [("1", "朝凪新聞"), ("2", "湾岸放送")]);
}

#[test]
fn what_a_feed_does_not_give_is_named() {
    let folder = Folder::new();
    folder
        .write("d/full.xml", rss("甲", "<item><title>火災</title><pubDate>昨日</pubDate></item>"));
    folder.write("d/quiet.xml", rss("乙", ""));
    let corpus = folder.open("d", ReadOptions::default()).unwrap();
    assert_eq!(all(&corpus).unwrap().len(), 1);
    let notes: Vec<String> = corpus.notes().iter().map(ToString::to_string).collect();
    assert!(notes[0].contains("昨日") && notes[1].contains("quiet.xml"), "{notes:?}");
    assert_fails(
        read("cut.rss", "<rss><channel><item><title>火災</title></item><item><ti"),
        &["cut.rss", "feed"],
    );
}

#[test]
fn a_feed_may_be_larger_than_an_article() {
    let padding = " ".repeat(shiwake_corpus::limits::MAX_ARTICLE_BYTES);
    assert_eq!(
        texts(read("a.rss", rss("甲", "<item><title>火災</title></item>") + &padding)),
        ["火災"]
    );
}
