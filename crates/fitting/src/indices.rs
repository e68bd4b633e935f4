//! Places in lists that must not be mixed up.

/// An article's place among the [`Prepared`](crate::Prepared) ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ArticleIndex(pub usize);

/// An article's row among the points that were fitted on. Duplicates and empty texts have none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FittedRow(pub usize);

/// The rows as the numeric crates take them.
pub(crate) fn plain(rows: &[FittedRow]) -> Vec<usize> {
    rows.iter().map(|row| row.0).collect()
}

/// For each of `count` groups, its rows. `groups` has the group of each row, in order.
pub(crate) fn grouped(
    groups: impl IntoIterator<Item = usize>,
    count: usize,
) -> Vec<Vec<FittedRow>> {
    let members = shiwake_clustering::members(groups, count);
    members.into_iter().map(|rows| rows.into_iter().map(FittedRow).collect()).collect()
}

pub(crate) fn all_plain(groups: &[Vec<FittedRow>]) -> Vec<Vec<usize>> {
    groups.iter().map(|rows| plain(rows)).collect()
}
