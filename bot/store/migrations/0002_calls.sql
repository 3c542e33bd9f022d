UPDATE log SET entry = coalesce(format_2_entry(CAST(entry AS BLOB)), entry) WHERE instr(entry, '"facts"');

UPDATE games SET snapshot = coalesce(
    format_2_table(
        CAST(snapshot AS BLOB),
        (SELECT reading FROM clock),
        EXISTS (SELECT 1 FROM outbox WHERE game = games.id AND instr(notice, '"prompt"'))
    ),
    snapshot
);
UPDATE games SET deadline = min(deadline, (SELECT reading FROM clock))
WHERE status = 'playing' AND instr(snapshot, '"ping_at"');

UPDATE outbox SET notice = coalesce(format_2_notice(CAST(notice AS BLOB)), notice);

-- The turn in which a message was posted. A finished turn keeps its last table message, as its story.
ALTER TABLE messages ADD COLUMN turn INTEGER NOT NULL DEFAULT 0;
UPDATE messages SET turn = coalesce(
    (SELECT json_extract(snapshot, '$.turn') FROM games WHERE id = game AND json_valid(snapshot)), 0
) WHERE slot = 'table';

-- The channel no longer has prompts beside its table, and a prompt in a DM goes once it is answered.
INSERT INTO outbox (game, recipient, notice)
SELECT game, recipient, json_object(
    'kind', 'retire', 'to', recipient, 'leftover', json_object('channel', channel, 'message', message)
) FROM messages WHERE slot = 'prompt';
DELETE FROM messages WHERE slot IN ('prompt', 'closed');

DROP INDEX games_by_channel;
CREATE INDEX games_by_channel ON games (channel, touched);

CREATE INDEX damaged_games ON games (id) WHERE status = 'damaged';

-- How far the game clock was behind Unix time when the deadlines that messages name were last put right.
ALTER TABLE clock ADD COLUMN behind REAL;

-- The channels in which a new game gets a thread unless it asks otherwise.
CREATE TABLE thread_channels (channel INTEGER PRIMARY KEY, guild INTEGER NOT NULL) WITHOUT ROWID;

-- The invitations of the last day, for their limits.
CREATE TABLE invitations (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    sender INTEGER NOT NULL,
    guest INTEGER NOT NULL,
    at REAL NOT NULL
);
CREATE INDEX invitations_by_game ON invitations (game);
CREATE INDEX invitations_by_sender ON invitations (sender, at);
CREATE INDEX invitations_by_guest ON invitations (guest, at);

-- `deal` and `opening` are the authority. `title` finds a challenge or a daily deal, and `origin` is the game
-- that any other was dealt for. While it is `wanted`, a table of computers is still to play it.
CREATE TABLE deals (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    code TEXT NOT NULL,
    kind TEXT NOT NULL,
    title TEXT,
    closes REAL,
    origin INTEGER,
    wanted INTEGER NOT NULL DEFAULT 0,
    computers TEXT,
    deal TEXT NOT NULL,
    opening TEXT NOT NULL
);
CREATE UNIQUE INDEX deals_by_code ON deals (guild, code);
CREATE UNIQUE INDEX deals_by_title ON deals (guild, title) WHERE title IS NOT NULL;
CREATE INDEX deals_by_closing ON deals (guild, kind, closes) WHERE closes IS NOT NULL;
CREATE INDEX wanted_deals ON deals (closes) WHERE wanted;

-- Everyone who has had a seat in a game, even if they left it, and whether its deal was new to them.
CREATE TABLE attempts (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    user INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    code TEXT NOT NULL,
    first INTEGER NOT NULL,
    PRIMARY KEY (game, user)
) WITHOUT ROWID;
CREATE INDEX attempts_by_user ON attempts (user, guild, code);

CREATE TABLE scores (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    guild INTEGER NOT NULL,
    code TEXT,
    league TEXT NOT NULL,
    rank INTEGER NOT NULL,
    won INTEGER NOT NULL,
    turns INTEGER NOT NULL,
    cures INTEGER NOT NULL,
    outbreaks INTEGER NOT NULL,
    cubes INTEGER NOT NULL
);
CREATE INDEX standings ON scores (guild, code, league, rank);

-- `people` holds user ids in rising order, with spaces between.
CREATE TABLE teams (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    league TEXT NOT NULL,
    people TEXT NOT NULL,
    won INTEGER NOT NULL,
    played INTEGER NOT NULL,
    UNIQUE (guild, league, people)
);
CREATE INDEX best_teams ON teams (guild, league, won DESC, played);

CREATE TABLE streaks (
    id INTEGER PRIMARY KEY,
    user INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    running INTEGER NOT NULL,
    best INTEGER NOT NULL,
    UNIQUE (user, guild)
);

-- The games that are already finished count for teams and streaks.
CREATE TEMP VIEW results_by_user AS
SELECT DISTINCT id, guild, user, touched, had_computer, ending IS 'won' AS won
FROM games JOIN seats ON game = id WHERE status = 'finished';

INSERT INTO teams (guild, league, people, won, played)
SELECT guild, iif(had_computer, 'aided', 'unaided'), people, sum(won), count(*) FROM (
    SELECT DISTINCT id, guild, had_computer, won, group_concat(user, ' ') OVER (
        PARTITION BY id ORDER BY user ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING
    ) AS people FROM results_by_user
) GROUP BY 1, 2, 3;

INSERT INTO streaks (user, guild, running, best)
SELECT user, guild, sum(iif(later_losses = 0, wins, 0)), max(wins) FROM (
    SELECT user, guild, later_losses, sum(won) AS wins FROM (
        SELECT user, guild, won, sum(NOT won) OVER (
            PARTITION BY user, guild ORDER BY touched DESC, id DESC
        ) AS later_losses FROM results_by_user
    ) GROUP BY 1, 2, 3
) GROUP BY 1, 2;

DROP VIEW results_by_user;

-- A row without a review is one that has been asked for, and is still to be made.
CREATE TABLE reviews (game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE, review TEXT);
CREATE INDEX wanted_reviews ON reviews (game) WHERE review IS NULL;

-- A server's finished games, and under each `role` the seats in which people played it. '' counts the games.
CREATE TABLE tallies (
    id INTEGER PRIMARY KEY,
    guild INTEGER NOT NULL,
    difficulty TEXT NOT NULL,
    had_computer INTEGER NOT NULL,
    role TEXT NOT NULL,
    won INTEGER NOT NULL,
    played INTEGER NOT NULL,
    UNIQUE (guild, difficulty, had_computer, role)
);
INSERT INTO tallies (guild, difficulty, had_computer, role, won, played)
SELECT guild, difficulty, had_computer, role, sum(ending IS 'won'), count(*) FROM (
    SELECT id AS game, '' AS role FROM games UNION ALL SELECT game, role FROM seats WHERE role IS NOT NULL
) JOIN games ON id = game WHERE status = 'finished' GROUP BY 1, 2, 3, 4;
