-- `snapshot` is the authority. The other columns repeat parts of it, for searching.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    channel INTEGER NOT NULL,
    status TEXT NOT NULL,
    touched REAL NOT NULL,
    deadline REAL,
    difficulty TEXT NOT NULL,
    ending TEXT,
    had_computer INTEGER NOT NULL,
    snapshot TEXT NOT NULL
);
CREATE UNIQUE INDEX one_game_per_channel ON games (channel) WHERE status IN ('lobby', 'playing');
CREATE INDEX games_by_channel ON games (channel);
CREATE INDEX games_by_guild ON games (guild, status);
CREATE INDEX games_by_deadline ON games (deadline) WHERE deadline IS NOT NULL;

-- `role` is null in a lobby, and for a deputy.
CREATE TABLE seats (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user INTEGER NOT NULL,
    role TEXT,
    PRIMARY KEY (game, seat, user)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user);

-- What may change later stands outside the entry: the user can be erased, and a move undone.
CREATE TABLE log (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    user INTEGER,
    undone INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE INDEX log_by_user ON log (user) WHERE user IS NOT NULL;

-- AUTOINCREMENT, because an id is also a nonce and must never be used again.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    recipient INTEGER NOT NULL,
    notice TEXT NOT NULL
);
CREATE INDEX outbox_by_destination ON outbox (game, recipient);

-- The messages that are edited later. The slot `closed` instead holds the last turn in which a DM failed.
CREATE TABLE messages (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    recipient INTEGER NOT NULL,
    slot TEXT NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    PRIMARY KEY (game, recipient, slot)
) WITHOUT ROWID;

CREATE TABLE interactions (id INTEGER PRIMARY KEY, at REAL NOT NULL);

-- WITHOUT ROWID, because a deleted row id can stay behind in the tree's inner pages.
CREATE TABLE preferences (user INTEGER PRIMARY KEY, preferences TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE departures (guild INTEGER PRIMARY KEY, unix_time REAL NOT NULL) WITHOUT ROWID;

-- The game clock's last known reading.
CREATE TABLE clock (reading REAL NOT NULL);
INSERT INTO clock VALUES (0);
