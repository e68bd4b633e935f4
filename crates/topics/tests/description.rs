//! Keywords, names, tallies and the map.

use jiff::civil::date;
use ndarray::Array2;
use shiwake_tokenizer::Tokenizer;
use shiwake_topics::{Evidence, Tally, layout, unique_names};
use shiwake_vocabulary::{Count, Frequencies};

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
    let tokenized = Tokenizer::new(&Default::default()).unwrap().tokenize(&texts).unwrap();
    let (lexicon, counts) = (tokenized.lexicon, Count::all(tokenized.documents));
    let whole = Frequencies::new(&counts.iter().collect::<Vec<_>>(), lexicon.len());
    let keywords = Evidence::gather(counts[..3].iter(), lexicon.len(), |_| true).keywords(
        &lexicon,
        &whole,
        |_| None,
    );
    let terms: Vec<&str> = keywords.iter().map(|keyword| keyword.term.as_str()).collect();
    assert_eq!(terms, ["人工知能", "半導体", "発表"]);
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
    let mut tally = Tally::new(2);
    tally.add(None, 0);
    assert_eq!(tally.timeline(), None);
    tally.add(Some(date(2024, 2, 28)), 0);
    tally.add(Some(date(2024, 3, 1)), 1);
    let days = tally.timeline().unwrap();
    assert_eq!(days.periods, ["2024-02-28", "2024-02-29", "2024-03-01"]);
    assert_eq!((days.counts, days.undated), (vec![vec![1, 0, 0], vec![0, 0, 1]], 1));
    tally.add(Some(date(2026, 1, 31)), 1);
    let months = tally.timeline().unwrap();
    assert_eq!((months.unit, months.periods.len(), months.counts[1][23]), ("month", 24, 1));
    (0..300).for_each(|_| tally.add(Some(date(2024, 2, 29)), 0));
    (0..9).for_each(|_| tally.add(Some(date(2024, 3, 1)), 0));
    let bulk = tally.timeline().unwrap();
    assert_eq!(
        (bulk.periods, &bulk.counts[1]),
        (vec!["…2024-02-29".into(), "2024-03-01…".into()], &vec![0, 2])
    );
}

#[test]
fn a_cross_table_of_many_values_loses_no_article() {
    let mut tally = Tally::new(1);
    (0..500).for_each(|value| tally.add(value.to_string(), 0));
    let table = tally.cross_table("outlet");
    assert_eq!((table.values.len(), table.counts[0].iter().sum::<usize>()), (201, 500));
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
