use crate::support::*;
use proptest::{prelude::*, test_runner::RngSeed};
use shiwake_corpus::{ReadOptions, Zone};

fn dated(cell: &str, zone: Option<&str>) -> String {
    let options =
        ReadOptions { zone: zone.map(|name| name.parse().unwrap()), ..ReadOptions::default() };
    moment(&read_with("a.csv", format!("text,date\nx,\"{cell}\""), options).unwrap()[0])
}

#[test]
fn one_instant_has_one_day_and_time_in_japan() {
    for cell in [
        "2026-04-05T21:30:00Z",
        "2026-04-05T21:30:00.250+00:00",
        "20260405T213000Z",
        "2026-04-05 17:30 -04:00",
        "2026-04-06T03:00:00+0530",
        "Sun, 05 Apr 2026 21:30:00 GMT",
        "Sun, 05 Apr 26 17:30:00 EDT",
        "Tue, 06 April 2026 06:30:00 +0900",
        "月, 06 4月 2026 06:30:00 +0900",
        "Sun Apr 05 21:30:00 +0000 2026",
        "Mon Apr 06 2026 06:30:00 GMT+0900 (日本標準時)",
        "April 5, 2026 9:30 PM UTC",
        "1775424600",
        "1775424600000",
    ] {
        assert_eq!(dated(cell, None), "2026-04-06 06:30", "{cell}");
        assert_eq!(dated(cell, Some("America/New_York")), "2026-04-05 17:30", "{cell}");
    }
}

#[test]
fn a_time_with_no_zone_stays_as_it_is() {
    for (cell, right) in [
        ("2026-04-06 23:30:00", "2026-04-06 23:30"),
        ("2026年4月6日（月） 午後0時5分", "2026-04-06 12:05"),
        ("２０２６年４月６日 午後１１時", "2026-04-06 23:00"),
        ("4/13/2026 12:10 AM", "2026-04-13 00:10"),
        ("46118.75", "2026-04-06 18:00"),
        ("2026-04-06 00:00:00", "2026-04-06"),
        ("2026-04-06+09:00", "2026-04-06"),
        ("Wed, 31 Dec 1969 19:00:00 -0500", ""),
    ] {
        assert_eq!(dated(cell, Some("UTC")), right, "{cell}");
    }
}

#[test]
fn the_time_may_have_a_column_of_its_own() {
    assert_eq!(
        moment(&read("a.csv", "表題,日付,時刻\nx,2026/4/6,15:30").unwrap()[0]),
        "2026-04-06 15:30"
    );
}

#[test]
fn an_unknown_zone_is_refused() {
    assert_fails("Asia/Tokio".parse::<Zone>(), &["Asia/Tokio", "UTC"]);
    assert_eq!(dated("2026-04-05T21:30Z", Some("UTC+3")), "2026-04-06 00:30");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_zone_that_an_instant_is_written_in_makes_no_difference(minute in 2_000_000i64..40_000_000, quarters in -48i32..56) {
        let instant = jiff::Timestamp::from_second(60 * minute).unwrap();
        let offset = jiff::tz::Offset::from_seconds(900 * quarters).unwrap();
        let (hours, minutes, sign) = (quarters.abs() / 4, quarters.abs() % 4 * 15, if quarters < 0 { "-" } else { "+" });
        let in_japan = jiff::tz::offset(9).to_datetime(instant).strftime("%Y-%m-%d %H:%M").to_string();
        for format in [format!("%Y-%m-%dT%H:%M:%S{sign}{hours:02}:{minutes:02}"), format!("%a, %d %b %Y %H:%M:%S {sign}{hours:02}{minutes:02}")] {
            prop_assert_eq!(&dated(&offset.to_datetime(instant).strftime(&format).to_string(), None), &in_japan);
        }
    }
}
