//! What a user should know about how the input was read.

use crate::Place;
use serde::Serialize;
use std::fmt;

/// Something that was not read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Skipped {
    /// The file or folder.
    pub path: String,
    /// Why. For bad input it is the whole error message, with the file and line.
    pub reason: String,
    /// Whether it is bad input that `skip_bad` left out, rather than no article at all.
    pub bad: bool,
}

/// A remark on input that was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum Note {
    /// The column that plays each part, and the columns of prose that play none.
    Columns { place: Place, used: Vec<(&'static str, String)>, unused: Vec<String> },
    /// Dates that have no one reading.
    UnreadDates { place: Place, count: usize, example: String },
    /// Rows that the workbook hides or filters out.
    HiddenRows { place: Place, count: usize },
    /// Sheets that the workbook hides.
    HiddenSheets { place: Place, names: Vec<String> },
    /// Cells such as `#N/A`.
    ErrorCells { place: Place, count: usize },
    /// A feed with no item.
    EmptyFeed { place: Place },
    /// The column that dates the articles, and the other columns of dates.
    DateChoice { place: Place, used: String, others: Vec<String> },
    /// The lists of records in a JSON object that has several: those that were read, and the rest.
    Lists { place: Place, read: Vec<String>, unread: Vec<String> },
}

impl Note {
    /// Takes in a later note that says the same of other input. Returns whether it did.
    pub(crate) fn absorb(&mut self, later: &Self) -> bool {
        match (self, later) {
            (Self::UnreadDates { count, .. }, Self::UnreadDates { count: more, .. }) => {
                *count += more;
                true
            }
            (
                Self::Columns { used, unused, .. },
                Self::Columns { used: also_used, unused: also_unused, .. },
            ) => used == also_used && unused == also_unused,
            (Self::DateChoice { used, .. }, Self::DateChoice { used: also_used, .. }) => {
                used == also_used
            }
            (
                Self::Lists { read, unread, .. },
                Self::Lists { read: also_read, unread: also_unread, .. },
            ) => read == also_read && unread == also_unread,
            _ => false,
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Columns { place, used, unused } => {
                let used: Vec<_> =
                    used.iter().map(|(role, name)| format!("{role} from {name}")).collect();
                write!(f, "{place}: {}", used.join(", "))?;
                if unused.is_empty() {
                    Ok(())
                } else {
                    write!(f, "; not read as text: {}", unused.join(", "))
                }
            }
            Self::UnreadDates { place, count, example } => write!(
                f,
                "dates that cannot be read, or have two readings: {count}, such as {example:?} \
                 ({place}); write them as 2024-03-01"
            ),
            Self::HiddenRows { place, count } => {
                write!(f, "{place}: hidden rows that were read: {count}")
            }
            Self::HiddenSheets { place, names } => {
                write!(
                    f,
                    "{place}: hidden sheets are read only if `sheet` names them: {}",
                    names.join(", ")
                )
            }
            Self::ErrorCells { place, count } => {
                write!(f, "{place}: error cells such as #N/A, read as empty: {count}")
            }
            Self::EmptyFeed { place } => write!(f, "{place}: the feed has no items"),
            Self::DateChoice { place, used, others } => write!(
                f,
                "{place}: the date of publication is taken from {used}, not {}; `date_column` chooses another",
                others.join(" or ")
            ),
            Self::Lists { place, read, unread } if unread.is_empty() => {
                write!(f, "{place}: read the lists {}", read.join(", "))
            }
            Self::Lists { place, read, unread } => write!(
                f,
                "{place}: read {}, and not {}, whose records have other keys",
                read.join(", "),
                unread.join(", ")
            ),
        }
    }
}
