-- How many moves a seat that is ready allows before it is asked again: 1 for `ready`, and more for `run on`.
ALTER TABLE seats ADD COLUMN moves INTEGER NOT NULL DEFAULT 1;
