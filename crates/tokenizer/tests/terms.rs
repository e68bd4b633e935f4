//! Text in, terms out.

use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use shiwake_tokenizer::{Compounds, Settings, Tokenizer};
use unicode_normalization::UnicodeNormalization;

fn list(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

fn classic() -> Settings {
    let stop_pos = list(&["記号", "助詞", "助動詞"]);
    Settings {
        clean: false,
        compounds: Compounds::Join,
        require_letter: false,
        stop_pos,
        ..Settings::default()
    }
}

fn terms(settings: &Settings, text: &str) -> String {
    let tokenized = Tokenizer::new(settings).unwrap().tokenize(&[text]).unwrap();
    tokenized.terms_of(0).collect::<Vec<_>>().join("|")
}

#[track_caller]
fn assert_terms(settings: &Settings, cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(terms(settings, text), *expected, "in {text:?}");
    }
}

#[test]
fn the_classic_recipe_gives_janomes_terms() {
    assert_terms(
        &classic(),
        &[
            ("東京都知事選挙が始まった。", "東京都知事選挙|始まる"),
            ("Apple Watchを買った", "apple|watch|買う"),
            ("新製品を発表", "新|製品|発表"),
            ("ＡＩ（人工知能）を使う", "ai(人工知能)|使う"),
        ],
    );
}

#[test]
fn the_default_keeps_content_words_and_their_compounds() {
    assert_terms(
        &Settings::default(),
        &[
            ("人工知能の研究が進んだ。", "人工|知能|人工知能|研究|進む"),
            ("それは3つです", ""),
            ("J2に昇格", "j|j2|昇格"),
            ("ズンドコベロンチョが来た", "ズンドコベロンチョ|来る"),
            ("!! ( ★ 😀 ーー ・・・", ""),
            ("経済 政策\n金融", "経済|政策|金融"),
            ("The Quick fox, wow", "the|quick|fox|wow"),
        ],
    );
    assert!(terms(&Settings::default(), "𠮷野家で牛丼").contains("𠮷"));
}

#[test]
fn addresses_and_markup_give_no_terms() {
    assert_terms(
        &Settings::default(),
        &[
            ("詳細はhttps://example.com/news?id=1を参照", "詳細|参照"),
            ("連絡はdesk@example.comまで", "連絡"),
            ("<p class=\"lead\">野<b>球</b></p><p>経済&nbsp;&amp;&#x653F;治</p>", "野球|経済|政治"),
            ("<script>var x = 1;</script><!-- note -->映画<style>p {}</style>", "映画"),
        ],
    );
}

#[test]
fn what_looks_alike_is_alike() {
    let pairs = [
        ("ＡＩ", "ai"),
        ("ｻｯｶｰ", "サッカー"),
        ("東京〜大阪", "東京～大阪"),
        ("カ\u{3099}ス", "ガス"),
        ("カ゛ス", "ガス"),
        ("野\u{200B}球", "野球"),
        ("葛\u{E0100}飾", "葛飾"),
        ("社⻑と⽇本", "社長と日本"),
        ("CAFÉ", "café"),
        ("野球\r\n経済", "野球\n経済"),
    ];
    for settings in [Settings::default(), Settings { clean: true, ..classic() }] {
        for (odd, plain) in pairs {
            assert_eq!(terms(&settings, odd), terms(&settings, plain), "{odd}");
            assert_ne!(terms(&settings, odd), "");
        }
    }
}

#[test]
fn each_step_can_be_switched_off() {
    let default = Settings::default;
    assert_terms(&Settings { nfkc: false, ..default() }, &[("ｻｯｶｰ", "ｻｯｶｰ")]);
    assert_terms(&Settings { lowercase: false, ..default() }, &[("NHK", "NHK")]);
    assert_terms(&Settings { base_form: false, ..default() }, &[("買った", "買っ")]);
    assert_terms(
        &Settings { compounds: Compounds::Off, ..default() },
        &[("人工知能", "人工|知能")],
    );
    assert_terms(
        &Settings { stop_pos: list(&["名詞,固有", "助動"]), ..default() },
        &[("東京の空だ", "の|空")],
    );
    assert!(Tokenizer::new(&Settings { stop_pos: list(&["名刺"]), ..default() }).is_err());
}

#[test]
fn the_users_words_are_normalised_like_the_text() {
    let settings = Settings {
        stop_words: list(&["ＮＨＫ", "関連記事", "無関係"]),
        user_words: list(&["Apple Watch", "モーニング娘。", "C++"]),
        synonyms: vec![list(&["AI", "人工知能"]), list(&["五輪", "ｵﾘﾝﾋﾟｯｸ"])],
        ..Settings::default()
    };
    let text = "nhkの関連記事。APPLE WATCHとモーニング娘。とc++と人工知能とオリンピック";
    assert_terms(&settings, &[(text, "apple watch|モーニング娘。|c++|ai|五輪")]);
    let tokenizer = Tokenizer::new(&settings).unwrap();
    let unmatched = tokenizer.unmatched(&tokenizer.tokenize(&[text]).unwrap().lexicon);
    assert_eq!(unmatched, [("stop_words", "無関係".to_owned())]);
}

#[test]
fn a_word_cannot_stand_for_two_others() {
    let synonyms = vec![list(&["五輪", "大会"]), list(&["試合", "大会"])];
    assert!(Tokenizer::new(&Settings { synonyms, ..Settings::default() }).is_err());
}

#[test]
fn a_very_long_line_loses_no_word() {
    for settings in [Settings::default(), classic()] {
        assert_eq!(
            terms(&settings, &"野球を見る。".repeat(20_000)).matches("野球").count(),
            20_000
        );
        assert!(terms(&settings, &"ア".repeat(100_000)).len() >= 300_000);
    }
}

#[test]
fn search_finds_inflections_and_other_widths() {
    let tokenizer = Tokenizer::new(&Settings::default()).unwrap();
    let found = |word| -> Vec<usize> {
        let hits = tokenizer
            .search(word, &["本を買った", "買収が決まる", "家を買う", "ＮＨＫの番組", "École"])
            .unwrap();
        hits.iter().map(|hit| hit.text).collect()
    };
    assert_eq!(found("買う"), [0, 2]);
    assert_eq!((found("nhk"), found("école")), (vec![3], vec![4]));
}

/// Text that mixes scripts, marks and markup far more densely than chance would.
const AWKWARD: &str =
    "(.|[あかカｶﾞﾟ\u{3099}ー・。、 \n<>&;/a-cＡÉİ0-9]|野球|人工知能|買った|https://){0,40}";

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_fast_path_of_nfkc_equals_the_library(text in AWKWARD) {
        let settings = Settings { lowercase: false, ..classic() };
        prop_assert_eq!(settings.normalize(&text), text.nfkc().collect::<String>());
    }

    #[test]
    fn any_bytes_give_the_same_terms_alone_as_in_company(texts in vec(AWKWARD, 0..4), bytes in vec(any::<u8>(), 0..60)) {
        let noise = String::from_utf8_lossy(&bytes);
        let texts: Vec<&str> = texts.iter().chain(&texts).map(String::as_str).chain([&*noise]).collect();
        for settings in [Settings::default(), classic()] {
            let together = Tokenizer::new(&settings).unwrap().tokenize(&texts).unwrap();
            for (index, text) in texts.iter().enumerate() {
                prop_assert_eq!(together.terms_of(index).collect::<Vec<_>>().join("|"), terms(&settings, text));
            }
            prop_assert!(together.lexicon.ids().map(|id| together.lexicon.get(id)).is_sorted_by(|a, b| a < b));
        }
    }
}
