-- How many moves a seat that is ready allows before it is asked again: 1 for `ready`, and more for `run on`.
ALTER TABLE seats ADD COLUMN moves INTEGER NOT NULL DEFAULT 1;
-- Whether the umpire steers for a player who gives no orders. Games already open finish as they began, without that.
ALTER TABLE games ADD COLUMN steers_absent INTEGER NOT NULL DEFAULT 0;
