-- A game's clock can be stopped, and a player who does not answer forfeits at a set time.
ALTER TABLE games ADD COLUMN stopped_at REAL;
ALTER TABLE games ADD COLUMN stopped_for TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN forfeit_at REAL;

CREATE TABLE absences (
    user_id INTEGER NOT NULL,
    since   REAL NOT NULL,
    until   REAL NOT NULL,
    PRIMARY KEY (user_id, since)
) WITHOUT ROWID;

-- What each member himself did in a game. storage/results.py explains the columns.
ALTER TABLE parts ADD COLUMN heard_at REAL;
ALTER TABLE parts ADD COLUMN ordered INTEGER NOT NULL DEFAULT 0;
ALTER TABLE parts ADD COLUMN turns INTEGER NOT NULL DEFAULT 0;
ALTER TABLE parts ADD COLUMN missed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE parts ADD COLUMN hurried INTEGER NOT NULL DEFAULT 0;
ALTER TABLE parts ADD COLUMN excused INTEGER NOT NULL DEFAULT 0;
-- Nothing says who missed which turn of an earlier game, so everyone is taken to have played them all.
UPDATE parts SET
    heard_at = (SELECT opened_at FROM games WHERE id = game),
    turns = (SELECT count(*) FROM entries WHERE entries.game = parts.game AND act = 'turn');
UPDATE parts SET ordered = turns > 0;

-- The ladder is worked out from the results and can be again, so nothing here but `overturned` is a record.
ALTER TABLE results ADD COLUMN overturned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
CREATE INDEX results_to_rate ON results (guild_id, ended_at) WHERE NOT rated;
CREATE TABLE stale_ladders (guild_id INTEGER PRIMARY KEY);
CREATE TABLE ratings (
    member  INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    rules   TEXT NOT NULL,  -- empty for all games together
    mu      REAL NOT NULL,
    sigma   REAL NOT NULL,
    won     INTEGER NOT NULL,
    drawn   INTEGER NOT NULL,
    lost    INTEGER NOT NULL,
    counted INTEGER NOT NULL,
    met     TEXT NOT NULL,  -- JSON
    PRIMARY KEY (member, rules)
);
CREATE INDEX members_by_guild ON members (guild_id);
CREATE TABLE rated_games (
    id     INTEGER PRIMARY KEY,
    member INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    game   INTEGER NOT NULL,
    mark   TEXT NOT NULL,
    rating INTEGER NOT NULL
);
CREATE INDEX rated_games_by_member ON rated_games (member);

-- storage/leagues.py and storage/fixtures.py explain these columns.
ALTER TABLE leagues ADD COLUMN pause TEXT NOT NULL DEFAULT '';
ALTER TABLE leagues ADD COLUMN paused_at REAL;
ALTER TABLE leagues ADD COLUMN paused_until REAL;
ALTER TABLE leagues ADD COLUMN recalled_at REAL;
ALTER TABLE leagues ADD COLUMN ended_at REAL;
CREATE INDEX leagues_to_resume ON leagues (paused_until) WHERE paused_until IS NOT NULL;
ALTER TABLE entrants ADD COLUMN substitute INTEGER;
ALTER TABLE fixtures ADD COLUMN after_game INTEGER NOT NULL DEFAULT 0;
ALTER TABLE fixtures ADD COLUMN told TEXT NOT NULL DEFAULT '';

-- A forfeit had no margin. Finished leagues keep their standings as they were announced.
UPDATE fixtures SET margin = CASE score WHEN 'second' THEN -100 ELSE 100 END
    WHERE how = 'forfeit' AND league IN (SELECT id FROM leagues WHERE status = 'running');
UPDATE fixtures SET wake_at = 0 WHERE state = 'playing' AND league IS NOT NULL;

CREATE TABLE round_scenarios (
    league   INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    round    INTEGER NOT NULL,
    scenario TEXT NOT NULL REFERENCES scenarios (digest),
    PRIMARY KEY (league, round)
) WITHOUT ROWID;

-- A change to a league that awaits someone's word. storage/proposals.py explains the columns.
CREATE TABLE proposals (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    league   INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    asker    INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    kind     TEXT NOT NULL,
    token    TEXT NOT NULL,
    member   INTEGER REFERENCES members ON DELETE CASCADE,
    other    INTEGER REFERENCES members ON DELETE CASCADE,
    round    INTEGER NOT NULL,
    scenario TEXT REFERENCES scenarios (digest),
    shown    TEXT NOT NULL,
    agreed   TEXT NOT NULL  -- JSON
);
-- Results that awaited consent were kept in their fixtures. Their buttons hold the fixture's id and the score.
INSERT INTO proposals
    SELECT fixtures.id, league, organiser, CASE proposed WHEN 'draw' THEN 'draw' ELSE 'win' END, proposed,
           CASE proposed WHEN 'second' THEN second ELSE first END,
           CASE proposed WHEN 'second' THEN first ELSE second END, 0, NULL, '',
           CASE awaited WHEN 1 THEN json_array(organiser, second) WHEN 2 THEN json_array(organiser, first)
                ELSE json_array(organiser) END
    FROM fixtures JOIN leagues ON leagues.id = league WHERE proposed != '';
ALTER TABLE fixtures DROP COLUMN proposed;
ALTER TABLE fixtures DROP COLUMN awaited;
