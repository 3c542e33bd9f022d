-- Who is signed in on the web, and the links that would sign somebody in. A token is stored only as its hash.
CREATE TABLE sign_ins (
    hash BLOB PRIMARY KEY,
    user INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('link', 'cookie')),
    expires REAL NOT NULL
) WITHOUT ROWID;
CREATE INDEX sign_ins_by_user ON sign_ins (user, kind, expires);
