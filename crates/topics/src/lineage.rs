//! Which of today's clusters carry on yesterday's topics.

/// A new topic has at least this many novel articles, unless the corpus is tiny.
const MIN_ARTICLES: usize = 3;
/// A group is a new topic from this share of novel articles on. Known topics have about 10%.
const NOVEL_SHARE: f32 = 0.35;
/// The least share of a cluster that must come from a topic for the cluster to carry it on.
const MIN_INHERITED: f32 = 0.25;

/// What an earlier model makes of one article.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The index of its nearest earlier topic.
    pub topic: Option<usize>,
    /// Whether it fits none of them.
    pub novel: bool,
}

impl Origin {
    fn known_topic(self) -> Option<usize> {
        self.topic.filter(|_| !self.novel)
    }
}

/// Groups to start k-means from: the earlier topics that still have articles, and those of the
/// `fresh` clusters that the earlier model cannot account for.
pub fn starting_groups(
    origins: &[Origin],
    topics: usize,
    fresh: Vec<Vec<usize>>,
) -> Vec<Vec<usize>> {
    let least = MIN_ARTICLES.min(origins.len().div_ceil(2 * topics));
    let is_new = |group: &Vec<usize>| {
        let novel = group.iter().filter(|&&article| origins[article].novel).count();
        novel >= least && novel as f32 >= NOVEL_SHARE * group.len() as f32
    };
    let (new, familiar): (Vec<_>, Vec<_>) = fresh.into_iter().partition(is_new);
    let mut groups = vec![Vec::new(); topics];
    for &article in familiar.iter().flatten() {
        if let Some(topic) = origins[article].known_topic() {
            groups[topic].push(article);
        }
    }
    // A topic that has only caught a stray or two of some other is gone.
    let caught = |topic| origins.iter().filter(|origin| origin.topic == Some(topic)).count();
    let persists = |(topic, group): &(usize, Vec<usize>)| {
        group.len() >= least || (!group.is_empty() && 2 * group.len() > caught(*topic))
    };
    let mut groups: Vec<_> =
        groups.into_iter().enumerate().filter(persists).map(|(_, group)| group).collect();
    groups.extend(new);
    if groups.is_empty() { familiar } else { groups }
}

/// For each of `groups`, the earlier topic that it carries on. No topic is given twice.
pub fn heirs(origins: &[Origin], topics: usize, groups: &[Vec<usize>]) -> Vec<Option<usize>> {
    let (mut heirs, mut claims) = (vec![None; groups.len()], Vec::new());
    for (cluster, group) in groups.iter().enumerate() {
        let mut inherited = vec![0; topics];
        group
            .iter()
            .filter_map(|&article| origins[article].known_topic())
            .for_each(|t| inherited[t] += 1);
        let enough =
            |&(_, count): &(usize, usize)| count as f32 >= MIN_INHERITED * group.len() as f32;
        // A mostly novel cluster is a new topic, whatever it took in.
        if 2 * inherited.iter().sum::<usize>() >= group.len() {
            claims.extend(
                inherited.into_iter().enumerate().filter(enough).map(|(t, n)| (n, cluster, t)),
            );
        }
    }
    claims.sort_by_key(|&(count, ..)| std::cmp::Reverse(count));
    for (_, cluster, topic) in claims {
        if heirs[cluster].is_none() && !heirs.contains(&Some(topic)) {
            heirs[cluster] = Some(topic);
        }
    }
    heirs
}
