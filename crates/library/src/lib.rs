//! Everything that shiwake does, as calls on a [`Session`] that give typed results.
//!
//! Nothing here prints or exits. The crate `shiwake` is this one with its presets and its export.

mod articles;
mod collection;
mod column;
mod comparison;
mod desk;
mod embeddings;
mod evaluation;
mod explanation;
mod input;
mod listing;
mod note;
mod placement;
mod rows;
mod run;
mod search;
mod selection;
mod session;
mod settings;
mod similar;
mod sources;
mod stories;
mod table;
mod terms;
mod topics;

pub use comparison::{CompareOptions, Comparison, FailedRun, RankedRun};
pub use desk::{
    BRIEF_COLUMNS, Brief, BriefOptions, BriefSection, BriefStory, Clip, Correction, Desk, DeskList,
    DeskOverview, DeskRow, Effect, FailedSource, GrownStory, Hits, Mark, MarkCounts, SourceStatus,
    StoryHeading, Update, Watch, WatchEdit, WatchEvaluation, WatchMistake, WatchNews, WatchReport,
    WatchScore, WatchStatus, Week, destination, has_watches, whole_number,
};
pub use embeddings::Embeddings;
pub use evaluation::{
    Confusion, ConfusionCluster, EvaluateOptions, Evaluation, EvaluationSummary, LabelScore, Moved,
    ScoredRow, SeedScores, Task, Verdict,
};
pub use explanation::{Explanation, TermReport};
pub use input::Input;
pub use listing::{Listed, Listing, MAX_LISTED, TermIndex};
pub use note::{Note, first_few, reword};
pub use placement::Placement;
pub use rows::{Provenance, excerpt, rounded};
pub use run::Run;
pub use search::{Concordance, Use};
pub use selection::{Selection, TextQuery};
pub use session::{Observer, Progress, Session};
pub use settings::Settings;
pub use similar::{Neighbour, Query, Similar};
pub use sources::{Sourced, Sources};
pub use stories::{
    Stories, StoriesSummary, StoryFile, StoryOptions, StoryPlace, StoryRow, StorySummary,
};
pub use table::{TableCluster, TableOptions, TableResult, TableRow, TableSummary};
pub use terms::{DroppedTerm, KeptTerm, TermRow, Vocabulary};
pub use topics::{
    AssignOptions, ClusterOptions, ClusterSummary, Fit, Gone, SubtopicSummary, TopicRow,
    TopicSummary, Typical,
};

pub use ndarray;
pub use shiwake_clustering::{Choice, K, Scale};
pub use shiwake_corpus::{
    Article, Cell, Date, Encoding, Fields, Format, ReadOptions, Separator, Skipped, Time, Zone,
    clip, fold, is_own_field, news_of, outlet_key, parse_day, path_text, result_fields,
};
pub use shiwake_evaluation::{Estimate, Metric, Minimum, Scores, Shortfall};
pub use shiwake_files::{
    AtomicFile, Lock, Stored, check_outputs, discard_unfinished_files, is_same_file,
};
pub use shiwake_model::{Assignment, Cluster, Config, Error, Model, Subtopic, Target};
pub use shiwake_store::{Action, Decision, Destination, Marking, Move, Naming, Reason};
pub use shiwake_stories::plain_title;
pub use shiwake_tokenizer::Tokenizer;
pub use shiwake_topics::{CrossTable, Keyword, Subject, Timeline, Trait, Tree, Unit};

/// The licences of the dictionaries and of the word table.
pub const NOTICES: [&str; 2] = [shiwake_tokenizer::NOTICE, shiwake_embedding::NOTICE];
