-- What admits a player to his chart in a browser: a link that is yet to be spent, or the cookie that one gave.
CREATE TABLE passes (
    hash TEXT PRIMARY KEY, -- of the token, which is never stored
    kind TEXT NOT NULL CHECK (kind IN ('link', 'cookie')),
    user_id INTEGER NOT NULL,
    game INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    expires_at REAL NOT NULL
);
CREATE INDEX passes_by_holder ON passes (game, user_id);
CREATE INDEX passes_by_expiry ON passes (expires_at);
