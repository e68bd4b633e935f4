//! Today's words, spellings, and what is no text.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use shiwake_tokenizer::{Compounds, Settings, Tokenizer};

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
    for spellings in ["子供、子ども、こども", "サーバ、サーバー", "引っ越し、引越"]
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
