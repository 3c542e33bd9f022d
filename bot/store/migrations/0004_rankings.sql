-- Tables hold more than an older release could read.

-- A finished game is last touched by its end. For an older one, its closing message tells when that was.
CREATE INDEX games_by_end ON games (guild, touched) WHERE status = 'finished';
UPDATE games SET snapshot = json_set(snapshot, '$.ended_at', (
    SELECT (message >> 22) / 1000.0 + 1420070400 FROM messages
    WHERE game = games.id AND recipient = 0 AND slot = 'table'
)) WHERE status = 'finished' AND json_valid(snapshot);

-- Who has been shown a deal's cards, and those of which game: 0 stands for a record that they brought.
CREATE TABLE sightings (
    user INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    code TEXT NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (user, guild, code, game),
    FOREIGN KEY (guild, code) REFERENCES deals (guild, code) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX sightings_by_deal ON sightings (guild, code);

-- Of the older ones, only the seats at positions from a deal are known.
INSERT OR IGNORE INTO sightings
SELECT user, deals.guild, code, game FROM games CROSS JOIN deals CROSS JOIN seats ON game = games.id
WHERE difficulty = 'scenario' AND role IS NOT NULL AND deals.guild = games.guild
AND code = iif(json_valid(snapshot), json_extract(snapshot, '$.scenario.shows.code'), NULL);

-- A challenge's cards, how many changes they have yet to show, and whether its final standings are posted.
CREATE TABLE cards (
    message INTEGER PRIMARY KEY,
    channel INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    code TEXT NOT NULL,
    FOREIGN KEY (guild, code) REFERENCES deals (guild, code) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX cards_by_deal ON cards (guild, code);
ALTER TABLE deals ADD COLUMN outdated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE deals ADD COLUMN ended INTEGER NOT NULL DEFAULT 0;

-- Those that are over already post nothing.
UPDATE deals SET ended = 1
WHERE kind = 'challenge' AND closes <= CAST(strftime('%s') AS REAL) AND NOT EXISTS (
    SELECT 1 FROM games CROSS JOIN attempts ON game = games.id
    WHERE games.guild = deals.guild AND status = 'playing' AND attempts.code = deals.code
    AND iif(json_valid(snapshot), json_extract(snapshot, '$.began_late'), 1) IS NOT 1
    GROUP BY games.id HAVING min(first)
);
CREATE INDEX unended_challenges ON deals (closes) WHERE kind = 'challenge' AND (outdated OR NOT ended);
