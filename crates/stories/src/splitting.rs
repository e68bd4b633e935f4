//! Divides one story in two.

use crate::profile::Profile;
use crate::rarity::Rarity;
use crate::{Member, Weights};

/// Each of so many articles is tried as the seed of a half.
const SEEDS: usize = 8;
const ROUNDS: usize = 6;

/// The numbers of the articles that would leave if `members` were divided where they differ most.
/// There are none if all are alike.
pub fn smaller_half(members: &[Member], weights: &Weights) -> Vec<u64> {
    let mut members: Vec<&Member> = members.iter().collect();
    members.sort_unstable_by_key(|member| member.order());
    let rarity = Rarity::new(&members, weights);
    let profiles: Vec<Profile> =
        members.iter().map(|member| Profile::of(member, &rarity)).collect();
    let seeds = profiles.iter().step_by(profiles.len().div_ceil(SEEDS).max(1));
    let trials = seeds.filter_map(|seed| two_means(&profiles, seed));
    let Some((_, sides)) = trials.max_by(|a, b| a.0.total_cmp(&b.0)) else { return Vec::new() };
    // Between equal halves, the one with the first article keeps the number.
    let with_first = sides.iter().filter(|&&side| side == sides[0]).count();
    let leaving = sides[0] ^ (2 * with_first >= sides.len());
    let each = members.iter().zip(sides);
    each.filter(|&(_, side)| side == leaving).map(|(member, _)| member.number).collect()
}

/// How tight the halves are that grow from `seed` and the article least like it, and each one's side.
fn two_means(profiles: &[Profile], seed: &Profile) -> Option<(f32, Vec<bool>)> {
    let furthest = profiles.iter().min_by(|a, b| seed.cosine(a).total_cmp(&seed.cosine(b)))?;
    let (mut centres, mut sides) = ([seed.clone(), furthest.clone()], Vec::new());
    for _ in 0..ROUNDS {
        sides = profiles.iter().map(|p| p.cosine(&centres[1]) > p.cosine(&centres[0])).collect();
        centres = [false, true].map(|wanted| {
            let own = profiles.iter().zip(&sides).filter(|&(_, &side)| side == wanted);
            Profile::of_all(own.map(|(profile, _)| profile.clone()).collect())
        });
        if centres.iter().any(|centre| centre.size == 0.0) {
            return None;
        }
    }
    Some((centres.iter().map(|centre| centre.size * centre.norm).sum(), sides))
}
