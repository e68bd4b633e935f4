//! The fields that shiwake computes for a row. Writers keep the user's columns clear of these
//! names, and readers know an earlier result by them.

/// Of every row that has a cluster.
pub const CLUSTER: [&str; 5] = ["id", "cluster", "cluster_name", "fit", "second"];
/// Of an article, which may repeat another.
pub const DUPLICATE: [&str; 1] = ["duplicate_of"];
/// Where novelty is judged.
pub const NOVEL: [&str; 1] = ["novel"];
/// After teaching.
pub const CONFIDENCE: [&str; 3] = ["confidence", "second_name", "second_confidence"];
/// Where clusters have parts.
pub const SUBTOPIC: [&str; 2] = ["subtopic", "subtopic_name"];
/// Of a row of stories.
pub const STORY: [&str; 7] =
    ["id", "story", "story_title", "story_size", "story_status", "story_growth", "routine"];
/// Of a row of a desk.
pub const DESK: [&str; 10] = [
    "article",
    "id",
    "story",
    "story_title",
    "story_size",
    "routine",
    "watches",
    "maybe",
    "why",
    LISTED_STORY,
];
/// The story that an article was in when it was listed. Where `story` differs, the user has changed it.
pub const LISTED_STORY: &str = "listed_story";
/// Of one that a model has given a category.
pub const STORY_CATEGORY: [&str; 2] = [CLUSTER[1], CLUSTER[2]];
/// Where a row of a table stood: its file, its row and its sheet.
pub const SOURCE: [&str; 3] = ["source_file", "source_row", "source_sheet"];
/// The last of a row of topics.
pub const SUBJECT: &str = "subject";
/// The workbook's column for the user to fill in.
pub const CORRECTION: &str = "correction";

/// Whether some result computes a field of this name. An id is the article's own.
pub fn is_own_field(name: &str) -> bool {
    let lists: [&[&str]; 8] =
        [&CLUSTER, &DUPLICATE, &NOVEL, &CONFIDENCE, &SUBTOPIC, &STORY, &SOURCE, &[SUBJECT]];
    name != "id" && lists.iter().any(|list| list.contains(&name))
}

/// Which columns of an earlier result were computed. The user's own follow the title, and may have
/// a name that only another kind of result uses.
pub(crate) fn computed(names: &[impl AsRef<str>]) -> Vec<usize> {
    let position = |wanted: &str| names.iter().position(|name| name.as_ref() == wanted);
    let is_of_desk = names.iter().map(AsRef::as_ref).take(DESK.len()).eq(DESK);
    let is_computed = |&at: &usize| match names[at].as_ref() {
        SUBJECT => position("text").is_none_or(|text| at > text),
        name if SOURCE.contains(&name) => true,
        name if name != "id" && is_of_desk && at < DESK.len() => true,
        name => is_own_field(name) && position("title").is_none_or(|title| at < title),
    };
    (0..names.len()).filter(is_computed).collect()
}
