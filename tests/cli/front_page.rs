//! What an editor sees of stories: routine items, titles, developments and their order.

use crate::sandbox::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn row(day: usize, outlet: &str, title: &str) -> Value {
    json!({ "date": format!("2026-04-{day:02}"), "outlet": outlet, "title": title })
}

const REPORTS: [&str; 12] = [
    "住民に避難を呼びかけ",
    "自衛隊がヘリで放水",
    "強風で延焼が広がる",
    "小学校が臨時休校に",
    "知事が現場を視察",
    "避難所で炊き出し",
    "国道が通行止め",
    "果樹園にも被害",
    "雨で火勢弱まる",
    "出火原因はたき火か",
    "義援金の受け付け開始",
    "鎮圧を宣言",
];

/// Twelve days of three series, and of one event that two outlets report on daily.
fn twelve_days() -> Vec<Value> {
    let towns = ["青森県", "高知県", "千葉県", "宮崎県", "長野県"];
    let of_day = |day: usize| {
        let close = format!(
            "株価 {} {}円 {}",
            ["値上がり", "値下がり"][day % 2],
            100 + day * 37 % 90,
            ["買い注文", "売り注文", "様子見"][day % 3]
        );
        let quakes = (0..day % 3).map(move |n| {
            row(
                day,
                "湾岸放送",
                &format!(
                    "{}で最大震度{}の地震 津波の心配なし",
                    towns[(day + n) % 5],
                    1 + (day + n) % 3
                ),
            )
        });
        let others = [
            row(day, "朝凪新聞", &format!("知事の一日 4月{day}日")),
            row(day, "経済日報", &close),
            row(day, "朝凪新聞", &format!("汐見市の山火事 {}", REPORTS[day - 1])),
            row(day, "湾岸放送", &format!("汐見市の山火事 焼失面積が{}ヘクタールに拡大", 20 * day)),
        ];
        others.into_iter().chain(quakes)
    };
    (1..=12).flat_map(of_day).collect()
}

fn assert_series_are_routine(rows: &[Value]) {
    let (fire, series): (Vec<&Value>, Vec<&Value>) =
        rows.iter().partition(|row| row["title"].as_str().unwrap().contains("山火事"));
    assert!(fire.iter().all(|row| row["routine"] == false), "{fire:?}");
    for row in series {
        assert_eq!((&row["routine"], &row["story_size"]), (&json!(true), &json!(1)), "{row}");
    }
}

#[test]
fn each_instalment_of_a_series_is_a_routine_story_and_a_running_event_is_not() {
    let sandbox = Sandbox::new();
    sandbox.write_rows("a.jsonl", twelve_days());
    let result = sandbox.json("stories a.jsonl");
    assert_series_are_routine(list(&result["documents"]));
    assert!(column(list(&result["stories"]), "routine").iter().map(Value::as_bool).is_sorted());
}

#[test]
fn a_desk_parts_the_first_instalments_once_their_series_shows() {
    let sandbox = Sandbox::with_desk(&[]);
    for day in twelve_days().chunk_by(|a, b| a["date"] == b["date"]) {
        sandbox.update(day.to_vec());
    }
    assert_series_are_routine(&sandbox.rows("desk list d"));
    let routine = sandbox.rows("desk list d --where routine=true");
    assert!(routine.len() == 36 && routine.iter().all(|row| row["story_title"] == row["title"]));
}

/// A week of three outlets that each word `figure` in their own way, and not every day.
fn week_of(wordings: [&str; 3], figures: [usize; 7]) -> Vec<Value> {
    let of_day = |(day, figure): (usize, usize)| {
        let outlets = ["湾岸放送", "朝凪新聞", "経済日報"].into_iter().zip(wordings).enumerate();
        outlets.filter(move |(at, _)| (day + at) % 3 > 0).map(move |(at, (outlet, wording))| {
            let aside = &REPORTS[(day + 4 * at) % 12].chars().take(3).collect::<String>();
            row(day, outlet, &format!("{} {aside}", wording.replace('#', &figure.to_string())))
        })
    };
    (6..).zip(figures).flat_map(of_day).collect()
}

#[test]
fn a_reading_is_routine_in_any_outlet_s_words_and_a_toll_is_not() {
    let sandbox = Sandbox::new();
    let prices =
        ["小麦の先物 終値#ドル 取引", "小麦 #ドルで取引を終える", "小麦の終値は#ドル 先物市場"];
    let tolls = ["洪水の死者#人 捜索続く", "洪水で#人が死亡 捜索", "洪水 死者は#人に 行方不明も"];
    let weeks = [
        week_of(prices, [612, 587, 640, 598, 571, 633, 605]),
        week_of(tolls, [70, 140, 210, 260, 255, 290, 310]),
    ];
    sandbox.write_rows("a.jsonl", weeks.concat());
    let rows = sandbox.rows("stories a.jsonl");
    let (prices, tolls) = rows.split_at(weeks[0].len());
    assert!(prices.iter().all(|row| row["routine"] == true), "{prices:?}");
    assert!(prices.iter().all(|row| row["story_size"].as_u64() <= Some(2)), "{prices:?}");
    assert!(tolls.iter().all(|row| row["routine"] == false), "{tolls:?}");
}

#[test]
fn a_running_story_gives_up_a_title_that_days_of_news_have_passed() {
    let sandbox = Sandbox::with_desk(&[]);
    let first = |n| row(1, &format!("媒体{n}"), "汐見市の山火事 消防が消火活動 山林が延焼");
    sandbox.update((0..6).map(first));
    for day in 2..=4 {
        let outlets = ["湾岸放送", "朝凪新聞", "経済日報", "港町新聞"].into_iter();
        let reports = outlets.zip(&REPORTS[4 * (day - 2)..]);
        sandbox.update(
            reports.map(|(outlet, report)| row(day, outlet, &format!("汐見市の山火事 {report}"))),
        );
    }
    let title = sandbox.article("消火活動")["story_title"].clone();
    assert!(REPORTS[8..].iter().any(|report| title.as_str().unwrap().ends_with(report)), "{title}");
}

#[test]
fn a_date_alone_joins_nothing() {
    let sandbox = Sandbox::new();
    let titles = ["ニュースフラッシュ", "のゴルフ成績", "のクマ目撃情報"];
    sandbox.write_rows(
        "a.jsonl",
        titles.map(|title| row(17, "朝凪新聞", &format!("2026年4月17日{title}"))),
    );
    assert_eq!(column(&sandbox.rows("stories a.jsonl"), "story_size"), [1, 1, 1]);
}

fn flood() -> [Vec<Value>; 2] {
    let first = [
        "若葉川が氾濫 豪雨で10人死亡",
        "若葉川の氾濫 豪雨で10人死亡 住宅が浸水",
        "豪雨で若葉川が氾濫し10人死亡",
    ];
    let second = [
        "【速報】若葉川の氾濫 豪雨で13人死亡 - 湾岸放送",
        "若葉川が氾濫 豪雨で10人死亡 住宅が浸水",
        "若葉川の氾濫 豪雨で13人死亡 堤防の手抜き工事が判明",
        "若葉川氾濫 堤防に手抜き工事 豪雨で決壊",
    ];
    let outlets = ["湾岸放送", "朝凪新聞", "経済日報", "港町新聞"];
    [(6, &first[..]), (7, &second)].map(|(day, titles)| {
        titles.iter().zip(outlets).map(|(title, outlet)| row(day, outlet, title)).collect()
    })
}

#[test]
fn a_title_is_plain_and_has_the_latest_figure_and_the_development_is_no_rewrite() {
    let sandbox = Sandbox::with_desk(&[]);
    let mut told = Vec::new();
    for day in flood() {
        told = vec![sandbox.update(day)["stories"][0].clone()];
        told.push(sandbox.json("stories rows.jsonl --continue s --save s")["stories"][0].clone());
    }
    told.push(sandbox.json("stories d --since 2026-04-07")["stories"][0].clone());
    for story in told {
        let title = story["title"].as_str().unwrap();
        assert!(
            story["size"] == 7 && !["10人", "速報", "放送"].iter().any(|word| title.contains(word)),
            "{story}"
        );
        assert!(story["development"].as_str().unwrap().contains("手抜き"), "{story}");
    }
    let before = &sandbox.json("stories d --until 2026-04-06")["stories"][0];
    assert!(before["title"].as_str().unwrap().contains("10人") && before["development"].is_null());
}

#[test]
fn many_outlets_outrank_one_outlet_s_volume_in_the_period_shown() {
    let sandbox = Sandbox::with_desk(&[]);
    let [monday, tuesday] = flood();
    let own = REPORTS
        .map(|report| row(7, "港町新聞", &format!("港町マラソン 汐見湾コース 大会速報 {report}")));
    let widely =
        ["湾岸放送", "朝凪新聞"].map(|outlet| row(7, outlet, "峰倉精機と白帆電子が経営統合へ"));
    sandbox.update(monday.into_iter().chain(tuesday.into_iter().take(1)).chain(own).chain(widely));
    let order = |flags: &str| {
        column(list(&sandbox.json(&format!("stories d {flags}"))["stories"]), "growth")
    };
    assert_eq!(order(""), [4, 2, 12]);
    assert_eq!(order("--since 2026-04-07"), [2, 12, 1]);
}

#[test]
fn past_its_limit_a_report_leaves_out_only_whole_stories() {
    let sandbox = Sandbox::new();
    let rows = (0..10_500)
        .map(|n| row(6, &format!("媒体{}", n % 7), &format!("{0}a {0}b {0}c", name(n / 7))));
    sandbox.write_rows("a.jsonl", rows);
    sandbox.ok("stories a.jsonl --report r.html -o r.jsonl");
    let report = sandbox.report("r.html");
    let (stories, documents) = (list(&report["stories"]), list(&report["documents"]));
    let listed: BTreeSet<_> = documents.iter().map(|document| document["story"].as_u64()).collect();
    assert!((9_900..=10_000).contains(&documents.len()) && listed.len() == stories.len());
    assert_eq!(
        stories.iter().filter_map(|story| story["size"].as_u64()).sum::<u64>(),
        documents.len() as u64
    );
}

/// A made-up word for each number.
fn name(n: usize) -> String {
    let letter = |n: usize| char::from(b'a' + (n % 26) as u8);
    String::from_iter([letter(n), letter(n / 26), letter(n / 676), 'q'])
}
