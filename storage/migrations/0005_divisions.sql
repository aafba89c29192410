-- Both are JSON: the divisions that a seat's captain has made, and what his messages of this turn changed.
ALTER TABLE seats ADD COLUMN divisions TEXT NOT NULL DEFAULT '';
ALTER TABLE seats ADD COLUMN changes TEXT NOT NULL DEFAULT '';
