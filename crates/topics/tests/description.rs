//! Keywords, names, tallies and the map.

use jiff::civil::date;
use ndarray::Array2;
use shiwake_tokenizer::{TermId, Tokenizer};
use shiwake_topics::{CrossTable, Evidence, Terms, Timeline, layout, unique_names};
use shiwake_vocabulary::{Count, Frequencies};

struct Unknown(Tokenizer);

impl Terms for Unknown {
    fn affinity(&self, _: TermId) -> Option<f32> {
        None
    }

    fn likeness(&self, _: TermId, _: TermId) -> Option<f32> {
        None
    }

    fn tagged(&self, _: &str) -> f32 {
        0.0
    }

    fn parts<'t>(&self, term: &'t str) -> Vec<&'t str> {
        self.0.parts(term)
    }
}

/// The keywords of the first three texts.
fn keywords(texts: &[&str]) -> Vec<String> {
    let tokenizer = Tokenizer::new(&Default::default()).unwrap();
    let tokenized = tokenizer.tokenize(texts).unwrap();
    let (lexicon, counts) = (tokenized.lexicon, Count::all(tokenized.documents));
    let whole = Frequencies::new(&counts.iter().collect::<Vec<_>>(), lexicon.len());
    let evidence = Evidence::gather(counts[..3].iter().collect(), lexicon.len(), |_| true);
    evidence
        .keywords(&lexicon, &whole, &Unknown(tokenizer))
        .into_iter()
        .map(|keyword| keyword.term)
        .collect()
}

#[test]
fn keywords_prefer_whole_compounds_and_skip_what_every_cluster_has() {
    let texts = [
        "人工知能の発表",
        "人工知能と半導体の発表",
        "人工知能の発表だ",
        "野球の発表",
        "相撲の発表",
        "投手の発表",
    ];
    assert_eq!(keywords(&texts), ["人工知能", "半導体", "発表"]);
}

#[test]
fn counters_and_english_function_words_come_last() {
    let mut first = keywords(&[
        "The end of 3月の月、利益と決算",
        "The of 月の利益",
        "The of 月の配当と決算",
        "野球",
        "相撲",
        "投手",
        "映画",
        "俳優",
        "音楽",
    ]);
    first.retain(|word| word != "end");
    first[..3].sort();
    assert_eq!(first[..3], ["利益", "決算", "配当"]);
}

#[test]
fn no_two_clusters_get_one_name() {
    let keywords = ["a b c d", "c b a e", "a b c", "x y z"]
        .map(|words| words.split(' ').map(String::from).collect());
    let names = unique_names(&keywords, &[None, None, None, Some("経済".to_owned())]);
    assert_eq!(names, ["a・b・c", "c・b・a・e", "a・b・c (2)", "経済"]);
}

#[test]
fn a_timeline_takes_the_finest_unit_that_fits_and_keeps_empty_periods() {
    let mut articles = vec![(None, 0)];
    let timeline = |articles: &Vec<_>| Timeline::new(articles.iter().copied(), 2);
    assert_eq!(timeline(&articles), None);
    articles.extend([(Some(date(2024, 2, 28)), 0), (Some(date(2024, 3, 1)), 1)]);
    let days = timeline(&articles).unwrap();
    assert_eq!(days.periods, ["2024-02-28", "2024-02-29", "2024-03-01"]);
    assert_eq!((days.counts, days.undated), (vec![vec![1, 0, 0], vec![0, 0, 1]], 1));
    articles.push((Some(date(2026, 1, 31)), 1));
    let months = timeline(&articles).unwrap();
    assert_eq!((months.unit, months.periods.len(), months.counts[1][23]), ("month", 24, 1));
    articles.extend([(Some(date(2024, 2, 29)), 0), (Some(date(2024, 3, 1)), 0)].repeat(200));
    let bulk = timeline(&articles).unwrap();
    assert_eq!(
        (bulk.periods, &bulk.counts[1], bulk.outside),
        (vec!["2024-02-29".into(), "2024-03-01".into()], &vec![0, 1], 2)
    );
}

#[test]
fn a_cross_table_sorts_numbers_by_size_and_loses_no_article() {
    let values: Vec<String> = (0..500).map(|value| value.to_string()).collect();
    let table =
        |count| CrossTable::new("page", values[..count].iter().map(|value| (value.as_str(), 0)), 1);
    assert_eq!((table(500).values.len(), table(500).counts[0].iter().sum::<usize>()), (201, 500));
    assert_eq!(table(12).values, values[..12]);
}

#[test]
fn on_the_map_each_points_nearest_neighbour_is_of_its_own_cluster() {
    let clusters: Vec<usize> = (0..120).map(|point| point % 4).collect();
    let value = |(point, axis): (usize, usize)| {
        f32::from(axis == clusters[point]) + 0.2 * ((point * 31 + axis * axis * point) as f32).sin()
    };
    let places = layout(&Array2::from_shape_fn((120, 16), value), &clusters, 0);
    for (point, [x, y]) in places.iter().enumerate() {
        let distance = |&other: &usize| (places[other][0] - x).hypot(places[other][1] - y);
        let nearest = (0..120)
            .filter(|&other| other != point)
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        assert_eq!(clusters[nearest.unwrap()], clusters[point]);
    }
}
