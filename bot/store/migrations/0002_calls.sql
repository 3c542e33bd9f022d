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

-- All that a server's statistics need, so that they read no snapshot.
CREATE INDEX results ON games (guild, difficulty, had_computer, ending, status) WHERE status = 'finished';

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
