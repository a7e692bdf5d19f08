-- Times are Unix seconds. `state`, `tags`, `links`, `pages`, `policy` and `event` hold JSON.

CREATE TABLE sessions (
    number INTEGER PRIMARY KEY,
    scope TEXT NOT NULL UNIQUE,
    updated REAL NOT NULL,
    state TEXT NOT NULL
);

CREATE TABLE pages (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    session INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    version INTEGER NOT NULL,
    tier TEXT NOT NULL,
    outline INTEGER NOT NULL,
    touched REAL NOT NULL,
    hits INTEGER NOT NULL,
    -- The size of its row in a render.
    bytes INTEGER NOT NULL
);
CREATE INDEX pages_in_order ON pages (session, seq);
CREATE INDEX resident_pages ON pages (session) WHERE tier <> 'archive';

CREATE TABLE revisions (
    page INTEGER NOT NULL,
    version INTEGER NOT NULL,
    created REAL NOT NULL,
    importance REAL NOT NULL,
    title TEXT NOT NULL,
    summary TEXT NOT NULL,
    source TEXT NOT NULL,
    tags TEXT NOT NULL,
    links TEXT NOT NULL,
    -- Last, so that a listing never reads it.
    content TEXT NOT NULL,
    PRIMARY KEY (page, version)
);

-- What the search index catches up with. The random token tells a restored backup from the history it left.
CREATE TABLE changes (
    number INTEGER PRIMARY KEY,
    page_id TEXT NOT NULL,
    deleted INTEGER NOT NULL,
    token INTEGER NOT NULL DEFAULT (random())
);

CREATE TABLE checkpoints (
    id TEXT PRIMARY KEY,
    session INTEGER NOT NULL,
    label TEXT NOT NULL,
    created REAL NOT NULL,
    pages TEXT NOT NULL
);

-- The last render that was handed out, to measure the next one against.
CREATE TABLE renders (
    session INTEGER PRIMARY KEY,
    stable_prefix_bytes INTEGER NOT NULL,
    text TEXT NOT NULL
);

CREATE TABLE policies (
    namespace TEXT PRIMARY KEY,
    policy TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE logs (
    session INTEGER NOT NULL,
    log TEXT NOT NULL,
    number INTEGER NOT NULL,
    event TEXT NOT NULL,
    PRIMARY KEY (session, log, number)
) WITHOUT ROWID;
