-- A restore gives each open game a new seed. The record's head still needs the one that it began with.
ALTER TABLE games ADD COLUMN first_seed TEXT NOT NULL DEFAULT '';

-- A game's rounds between these two were played after a backup, and undone when it was restored.
CREATE TABLE undone_rounds (
    game    INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    kept    INTEGER NOT NULL,
    resumed INTEGER NOT NULL,
    PRIMARY KEY (game, resumed)
);

-- A kept scenario with secrets is its uploader's alone, until he shares it.
ALTER TABLE kept_scenarios ADD COLUMN private INTEGER NOT NULL DEFAULT 0;
UPDATE kept_scenarios SET private = 1 WHERE json_valid(document)
    AND EXISTS (SELECT 1 FROM json_each(document, '$.sides') WHERE json_extract(value, '$.briefing') != '');

-- Who uploaded the scenario of a server's games, challenges and leagues.
CREATE TABLE uploads (
    guild_id INTEGER NOT NULL,
    scenario TEXT NOT NULL REFERENCES scenarios (digest) ON DELETE CASCADE,
    user_id  INTEGER,
    kept_as  TEXT,  -- its name in kept_scenarios
    shared   INTEGER NOT NULL,
    UNIQUE (scenario, guild_id, user_id)
);

-- An earlier game is its referee's upload if the server keeps one of his under that title.
INSERT OR IGNORE INTO uploads
    SELECT guild_id, digest, user_id, name, 0
    FROM games JOIN scenarios ON digest = scenario JOIN kept_scenarios USING (guild_id)
    WHERE user_id = referee_id
        AND title = CASE WHEN json_valid(scenarios.document) THEN json_extract(scenarios.document, '$.title') END;

-- The records of games that have ended have already shown their briefings, and stay whole.
INSERT INTO uploads
    SELECT DISTINCT guild_id, digest, NULL, NULL, 1 FROM games JOIN scenarios ON digest = scenario
    WHERE status = 'ended' AND entries AND json_valid(document)
        AND EXISTS (SELECT 1 FROM json_each(document, '$.sides') WHERE json_extract(value, '$.briefing') != '');
