use crate::support::*;
use shiwake_corpus::{Article, outlet_key};

fn news_and_outlet(text: &str) -> (String, Option<String>) {
    let article = Article::from_text("", text);
    assert_eq!(article.text, text);
    (article.news().to_owned(), article.outlet)
}

#[test]
fn a_suffix_names_the_outlet_and_is_not_news() {
    for (suffix, outlet) in [
        (" - 朝凪新聞", "朝凪新聞"),
        ("（共同通信） - Nagi!ニュース", "共同通信"),
        ("(みなと日和) - Nagi!ニュース", "みなと日和"),
        ("（テレビ朝凪系（SNN）） - Nagi!ニュース", "テレビ朝凪系（SNN）"),
        ("：朝凪新聞デジタル", "朝凪新聞デジタル"),
        (" | 湾岸放送 | 社会", "湾岸放送"),
        ("｜NAGI NEWS PORT Powered by SNN", "NAGI NEWS PORT Powered by SNN"),
        (" — example.co.jp", "example.co.jp"),
        ("　－　週刊みなと", "週刊みなと"),
        ("【時事】", "時事"),
        (" | 政治・経済 | 朝凪オンライン", "朝凪オンライン"),
        (" : 社会 : 朝凪新聞", "朝凪新聞"),
        (" (2026年4月6日) - Nagi!ニュース", "Nagi!ニュース"),
        ("：朝凪ドットコム", "朝凪ドットコム"),
    ] {
        assert_eq!(
            news_and_outlet(&format!("港の倉庫で火災{suffix}")),
            ("港の倉庫で火災".into(), Some(outlet.into()))
        );
    }
}

#[test]
fn the_end_of_a_real_headline_stays() {
    for headline in [
        "争点を聞く - 保育",
        "汐見駅 - 若葉駅で運転見合わせ",
        "青葉が3 - 1で勝利",
        "次の主役 - 衛星通信",
        "見抜く力 - フェイクニュース",
        "灯台守（再放送）",
        "行政の改革 - 進むデジタル",
        "港の歴史（上）",
        "社長が辞任―湾岸放送",
        "廃刊の波 - 消える地方の新聞",
        "朝凪新聞が値上げ",
        "詳しくは https://example.jp",
    ] {
        assert_eq!(news_and_outlet(headline), (headline.into(), None));
    }
}

#[test]
fn credits_in_a_body_are_not_news() {
    for (body, outlet) in [
        ("資材が焼けた。\n（共同通信）", Some("共同通信")),
        ("資材が焼けた。（共同）", Some("共同")),
        ("【ワシントン共同】資材が焼けた。", Some("共同")),
        ("[東京 6日 ロイター] - 資材が焼けた。", Some("ロイター")),
        ("資材が焼けた。\n朝凪新聞社\n© 2026 Asanagi", Some("朝凪新聞社")),
        ("資材が焼けた。\n提供：湾岸放送", Some("湾岸放送")),
        ("資材が焼けた。\nCopyright Asanagi", None),
        ("資材が焼けた。（ロンドン＝山田太郎）", None),
        ("資材が焼けた。\nThe post 火災 first appeared on 港だより.", None),
    ] {
        assert_eq!(
            news_and_outlet(&format!("港で火災\n{body}")),
            ("港で火災\n資材が焼けた。".into(), outlet.map(String::from))
        );
    }
}

#[test]
fn a_name_of_any_form_is_an_outlet_where_the_input_shows_it() {
    let own = &read("a.csv", "title,text,outlet\n港で火災 - なぎらぼ,港で火災  なぎらぼ,なぎらぼ")
        .unwrap()[0];
    assert_eq!((own.news(), &*own.title()), ("港で火災", "港で火災 - なぎらぼ"));
    let table = |ends: [&str; 6]| {
        let rows = ["火災", "洪水", "選挙", "決算", "優勝", "開花"].into_iter().zip(ends);
        let rows: String = rows.map(|(word, end)| format!("{word}の速報 - {end}\n")).collect();
        read("a.csv", format!("title\n{rows}")).unwrap().remove(0)
    };
    for ends in
        [["なぎらぼ"; 6], ["なぎらぼ", "甲新聞", "Portly", "乙放送", "みなと日和", "丙日報"]]
    {
        assert_eq!(
            (table(ends).news(), table(ends).outlet),
            ("火災の速報", Some("なぎらぼ".into()))
        );
    }
    assert_eq!(table(["東京", "大阪", "福岡", "愛知", "京都", "奈良"]).news(), "火災の速報 - 東京");
}

#[test]
fn editions_are_one_outlet() {
    assert_eq!(
        ["朝凪新聞デジタル", "朝凪新聞 電子版", "朝凪新聞社", "朝凪新聞ＷＥＢ"].map(outlet_key),
        ["朝凪新聞"; 4]
    );
    assert_ne!(outlet_key("朝凪新聞"), outlet_key("朝凪放送"));
}
