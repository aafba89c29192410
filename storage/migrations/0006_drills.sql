-- Each person's last gunnery drill. An error is a share of the range.
CREATE TABLE drills (
    user_id INTEGER PRIMARY KEY,
    seed INTEGER NOT NULL,
    error REAL NOT NULL,
    error_before REAL,
    ended_at REAL NOT NULL
);
