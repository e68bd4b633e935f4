//! Whether articles come like clockwork, or as news does.

/// The weekdays that a series may keep, as bits from Monday: every day, working days, those with
/// Saturday, the days after them, and each day alone.
const SCHEDULES: [u8; 11] = [0x7F, 0x1F, 0x3F, 0x3E, 1, 2, 4, 8, 16, 32, 64];
/// How often a series misses a day, as on a holiday, and how often it has one article more.
const MISSED: f32 = 0.1;
const EXTRA: f32 = 0.08;
/// The most instalments that a series has on each of its days.
const MOST_A_DAY: usize = 3;

/// The logarithm of how much likelier these counts are under the best schedule than by chance.
/// `counts` has each day that has articles, in order.
pub(super) fn evidence(counts: &[(i32, usize)]) -> f32 {
    let (first, last) = (counts[0].0, counts[counts.len() - 1].0);
    let mut daily = vec![0; (last - first + 1) as usize];
    counts.iter().for_each(|&(day, count)| daily[(day - first) as usize] = count);

    let rate = daily.iter().sum::<usize>() as f32 / daily.len() as f32;
    let poisson = |&count: &usize| {
        count as f32 * rate.ln() - rate - (2..=count).map(|k| (k as f32).ln()).sum::<f32>()
    };
    let by_chance: f32 = daily.iter().map(poisson).sum();

    let on_schedule = |weekdays: u8, usual: usize| -> f32 {
        let of_day = |(day, &count): (i32, &usize)| {
            // Day 0 was a Thursday.
            let due = usual * usize::from(weekdays >> (day + 3).rem_euclid(7) & 1);
            match count.checked_sub(due) {
                None => MISSED.ln(),
                Some(0) => (1.0 - EXTRA - if due > 0 { MISSED } else { 0.0 }).ln(),
                Some(more) => more as f32 * EXTRA.ln(),
            }
        };
        (first..).zip(&daily).map(of_day).sum()
    };
    let each = SCHEDULES
        .into_iter()
        .flat_map(|weekdays| (1..=MOST_A_DAY).map(move |usual| (weekdays, usual)));
    each.map(|(weekdays, usual)| on_schedule(weekdays, usual)).fold(f32::MIN, f32::max) - by_chance
}
