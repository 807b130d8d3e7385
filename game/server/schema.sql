-- The leaderboards' database. `PRAGMA user_version` has this schema's number.

-- A track and a car, by their fingerprints. The names are those of the latest lap.
CREATE TABLE boards (
    id INTEGER PRIMARY KEY,
    track TEXT NOT NULL,
    car TEXT NOT NULL,
    track_name TEXT NOT NULL,
    car_name TEXT NOT NULL,
    -- How many of its laps are `is_best`.
    row_count INTEGER NOT NULL DEFAULT 0,
    UNIQUE (track, car)
);

CREATE TABLE laps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    board INTEGER NOT NULL REFERENCES boards,
    driver TEXT NOT NULL,
    -- The driver's name without case, spaces or punctuation.
    folded TEXT NOT NULL,
    -- In hex, or empty for an unsigned lap.
    key TEXT NOT NULL,
    bot INTEGER NOT NULL,
    time_ms INTEGER NOT NULL,
    -- Both are JSON.
    assists TEXT NOT NULL,
    set_up TEXT NOT NULL,
    -- In seconds since 1970.
    posted INTEGER NOT NULL,
    -- Of its time and its controls.
    digest INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'shown' CHECK (state IN ('shown', 'removed', 'banned')),
    -- Whether it is the quickest that is shown of its `folded`, `key` and `bot`.
    is_best INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX ranking ON laps (board, time_ms, id) WHERE is_best;
CREATE INDEX laps_by_driver ON laps (folded, board, key, bot, time_ms);
CREATE INDEX laps_by_digest ON laps (board, digest);
CREATE INDEX laps_by_key ON laps (key) WHERE key != '';

CREATE TABLE replays (lap INTEGER PRIMARY KEY REFERENCES laps, bytes BLOB NOT NULL);

CREATE TABLE shingles (
    board INTEGER NOT NULL,
    hash INTEGER NOT NULL,
    lap INTEGER NOT NULL,
    PRIMARY KEY (board, hash, lap)
) WITHOUT ROWID;

CREATE TABLE names (folded TEXT PRIMARY KEY, key TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE bans (key TEXT PRIMARY KEY) WITHOUT ROWID;

-- What a page shows of each day's track that has had a lap, as JSON.
CREATE TABLE days (day TEXT PRIMARY KEY, info TEXT NOT NULL);
