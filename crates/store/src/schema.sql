-- docs/models.md explains each table. A stories file leaves texts, search and feeds empty.
CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value
) WITHOUT ROWID;

CREATE TABLE articles (
    number INTEGER PRIMARY KEY,
    story INTEGER NOT NULL,
    came_from INTEGER,
    routine INTEGER NOT NULL,
    day TEXT,
    time TEXT,
    edited TEXT,
    run INTEGER NOT NULL,
    key INTEGER NOT NULL,
    outlets BLOB NOT NULL,
    sketch BLOB NOT NULL
);
CREATE INDEX articles_by_day ON articles (day, time);
CREATE INDEX articles_by_story ON articles (story, routine);

CREATE TABLE texts (
    article INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    title TEXT NOT NULL,
    body TEXT NOT NULL,
    has_own_title INTEGER NOT NULL,
    uncredited TEXT,
    url TEXT,
    outlet TEXT,
    source TEXT NOT NULL,
    sheet TEXT,
    row INTEGER,
    columns TEXT NOT NULL,
    stated_subject INTEGER,
    likely_subject INTEGER
);

CREATE TABLE search (
    article INTEGER PRIMARY KEY,
    text TEXT NOT NULL
);

CREATE TABLE keys (
    key INTEGER PRIMARY KEY,
    article INTEGER
);

CREATE TABLE stories (
    number INTEGER PRIMARY KEY,
    name TEXT,
    title TEXT,
    title_is_body INTEGER NOT NULL DEFAULT 0,
    title_article INTEGER,
    title_day TEXT,
    keywords TEXT NOT NULL DEFAULT '[]',
    decisions INTEGER NOT NULL DEFAULT 0,
    merged_into INTEGER,
    merged_in_run INTEGER
);
CREATE INDEX stories_decided ON stories (number) WHERE decisions > 0;
CREATE INDEX stories_merged ON stories (merged_in_run) WHERE merged_in_run IS NOT NULL;

CREATE TABLE decisions (
    number INTEGER PRIMARY KEY,
    decision TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE feeds (
    url TEXT PRIMARY KEY,
    etag TEXT,
    last_modified TEXT,
    last_worked TEXT NOT NULL
) WITHOUT ROWID;
