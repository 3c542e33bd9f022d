-- Who is signed in on the web, and the links that would sign somebody in. A token is stored only as its hash.
CREATE TABLE sign_ins (
    hash BLOB PRIMARY KEY,
    user INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('link', 'cookie')),
    expires REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX sign_ins_by_user ON sign_ins (user, kind, expires);

-- Reviews from before could praise a turn that lost for certain. Each is made anew when it is asked for.
DELETE FROM reviews WHERE review IS NOT NULL;
