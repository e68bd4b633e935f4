-- What a desk has beyond schema.sql. docs/models.md explains each table.
CREATE INDEX IF NOT EXISTS texts_by_outlet ON texts (outlet);

CREATE TABLE IF NOT EXISTS watches (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    former_names TEXT NOT NULL,
    rules TEXT NOT NULL,
    is_listed INTEGER NOT NULL
);

CREATE TABLE IF NOT EXISTS marks (
    watch INTEGER,
    article INTEGER,
    is_yes INTEGER NOT NULL,
    run INTEGER NOT NULL,
    PRIMARY KEY (watch, article)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS marks_by_article ON marks (article);

CREATE TABLE IF NOT EXISTS hints (
    watch INTEGER,
    was_passed INTEGER,
    article INTEGER,
    PRIMARY KEY (watch, was_passed, article)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS picks (
    article INTEGER,
    watch INTEGER,
    reason TEXT NOT NULL,
    words TEXT NOT NULL,
    score REAL NOT NULL,
    PRIMARY KEY (article, watch)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS picks_by_watch ON picks (watch, reason);

-- A mark decides before anything that was derived.
CREATE VIEW IF NOT EXISTS memberships AS
    SELECT article, watch, reason, words, score FROM picks
    WHERE NOT EXISTS (SELECT 1 FROM marks WHERE marks.watch = picks.watch AND marks.article = picks.article)
    UNION ALL
    SELECT article, watch, 'mark', '[]', 0.0 FROM marks WHERE is_yes;

CREATE TABLE IF NOT EXISTS outbox (
    state INTEGER,
    article INTEGER,
    PRIMARY KEY (state, article)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS sent_alone (
    article INTEGER,
    watch INTEGER,
    is_latest INTEGER NOT NULL,
    PRIMARY KEY (article, watch)
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS failures (
    source TEXT PRIMARY KEY,
    message TEXT NOT NULL
) WITHOUT ROWID;
