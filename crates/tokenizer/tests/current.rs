//! Today's words, spellings, and what is no text.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use shiwake_tokenizer::{Compounds, Settings, Spelled, Speller, Tokenizer};

fn terms_under(settings: Settings, text: &str) -> Vec<String> {
    Tokenizer::new(&settings)
        .unwrap()
        .tokenize(&[text])
        .unwrap()
        .terms_of(0)
        .map(String::from)
        .collect()
}

fn terms(text: &str) -> Vec<String> {
    terms_under(Settings { compounds: Compounds::Off, ..Settings::default() }, text)
}

#[test]
fn words_of_this_decade_stay_whole() {
    assert_eq!(
        terms("ドローンとガンダムの推し活を大谷翔平が語る"),
        ["ドローン", "ガンダム", "推し活", "大谷", "翔平", "語る"]
    );
}

#[test]
fn a_cut_at_a_particle_spares_the_words_that_hold_one() {
    assert_eq!(
        terms("東京霞が関の男の子が政府に対する要望を行い、映画を見に行く"),
        ["東京", "霞が関", "男の子", "政府", "要望", "行う", "映画", "見る", "行く"]
    );
    let own = Settings { user_words: vec!["青葉台の乱".into()], ..Settings::default() };
    assert_eq!(terms_under(own, "青葉台の乱が続く"), ["青葉台の乱", "続く"]);
}

#[test]
fn spellings_are_one_term_that_shows_the_commonest() {
    for spellings in ["子供、子ども、こども", "サーバ、サーバー", "引っ越し、引越し"]
    {
        assert!(terms(spellings).windows(2).all(|pair| pair[0] == pair[1]), "{spellings}");
    }
    let tokenized = Tokenizer::new(&Settings::default())
        .unwrap()
        .tokenize(&["子どもと子供", "子ども"])
        .unwrap();
    assert_eq!(tokenized.lexicon.shown(tokenized.documents[0].terms[1].term()), "子ども");
    assert_eq!(
        terms_under(
            Settings { stop_words: vec!["子ども".into()], ..Settings::default() },
            "子供の遊具"
        ),
        ["遊具"]
    );
}

#[test]
fn no_name_or_place_is_respelled() {
    for name in [
        "山本",
        "緒方",
        "湯本",
        "猪木",
        "河原",
        "白鳥",
        "名寄",
        "鞍馬",
        "クボタ",
        "あかり",
        "勝どき",
    ] {
        assert_eq!(terms(&format!("{name}が会見した")), [name, "会見", "する"]);
    }
}

#[test]
fn trimming_the_dictionary_splits_no_word() {
    for word in ["日新", "海道", "朝日", "トラ", "リア", "サン"] {
        assert_eq!(terms(&format!("{word}が話題だ")), [word, "話題"]);
    }
}

#[test]
fn notes_to_the_typesetter_are_no_text() {
    let noted = "［＃３字下げ］｜山道《やまみち》を歩いた［＃「歩いた」に傍点］。※［＃「木＋貞」、第3水準1-85-88］";
    assert_eq!(terms(noted), terms("山道を歩いた。"));
}

#[test]
fn a_term_is_spelled_as_most_of_the_given_texts_spell_it() {
    let settings = Settings::default();
    let spell = |term: &str, texts: &[&str]| {
        let mut speller = Speller::new(term, &settings);
        texts.iter().for_each(|text| speller.read(&Spelled::new(text, &settings)));
        speller.commonest()
    };
    assert_eq!(spell("子供", &["子どもの日", "子供の日", "子どもと遊ぶ"]).unwrap(), "子ども");
    assert_eq!(spell("ai", &["mailとＡＩ"]).unwrap(), "AI");
    assert_eq!(spell("fc青葉", &["FC青葉が勝利"]).unwrap(), "FC青葉");
    assert_eq!(spell("サーバー", &["サーバの障害"]).unwrap(), "サーバ");
    assert_eq!(spell("走る", &["走った"]), None);
}

#[test]
fn only_real_markup_goes() {
    for (marked, plain) in [
        ("<速報 首相が辞任>議員は驚いた", "速報 首相が辞任 議員は驚いた"),
        ("<ruby>地震<rp>(</rp><rt>じしん</rt><rp>)</rp></ruby>が起《お》きた", "地震が起きた"),
        ("大雨(おおあめ)の警報《速報》", "大雨の警報 速報"),
        ("RT @desk_01: 電車が止まる_x000D_ t.co/Ab1", "電車が止まる"),
        ("試合 https://example.com/?a=1&copy=2&notes=3 中止", "試合 中止"),
    ] {
        assert_eq!(terms(marked), terms(plain));
    }
    assert_eq!(terms("Node.js/React"), ["node", "js", "react"]);
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_katakana_word_leaves_a_stray_letter(word in "[カキクサシスタトラリルロマミパドガ][ァ-ヴー]{1,7}") {
        let terms = terms(&format!("{word}が話題だ"));
        prop_assert!(terms.iter().all(|term| term.chars().count() > 1), "{:?}", terms);
    }
}
