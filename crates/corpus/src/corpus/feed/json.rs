//! JSON Feed.

use super::{Item, articles};
use crate::corpus::outcome::Outcome;
use crate::{Cell, Error, Fields, Place};

const BODIES: [&str; 3] = ["content_text", "content_html", "summary"];

pub(in crate::corpus) fn is_feed(object: &Fields) -> bool {
    let is_version = |(name, cell): &(std::sync::Arc<str>, Cell)| {
        &**name == "version" && cell.text().contains("jsonfeed.org")
    };
    object.0.iter().any(is_version)
}

/// The articles of `feed`, numbered from `first_row`.
pub(in crate::corpus) fn read(
    feed: &Fields,
    first_row: u64,
    place: &Place,
) -> Result<Vec<Outcome>, Error> {
    let listed = feed.get("items").and_then(Cell::list).unwrap_or_default();
    let items: Option<Vec<Item>> = listed.iter().map(|listed| listed.object().map(item)).collect();
    let items = items.ok_or_else(|| place.broken("an item of the feed is not a JSON object"))?;
    Ok(articles(feed.get("title").and_then(Cell::as_str), items, first_row, place))
}

fn item(mut fields: Fields) -> Item {
    let string =
        |key: &str| Some(fields.get(key).filter(|cell| !cell.is_blank())?.as_str()?.to_owned());
    let tags = fields.get("tags").and_then(Cell::list).unwrap_or_default();
    let item = Item {
        id: fields.get("id").cloned().unwrap_or_default(),
        title: string("title").unwrap_or_default(),
        bodies: BODIES.into_iter().filter_map(string).collect(),
        url: string("url").or_else(|| string("external_url")),
        dates: ["date_published", "date_modified"].into_iter().filter_map(string).collect(),
        categories: tags.iter().map(|tag| tag.text().to_owned()).collect(),
        ..Item::default()
    };
    fields
        .0
        .retain(|(name, _)| !matches!(&**name, "id" | "title" | "content_text" | "content_html"));
    Item { fields, ..item }
}
