-- The number of the game's rows in `events`. It detects a missing row.
ALTER TABLE games ADD COLUMN event_count INTEGER NOT NULL DEFAULT 0;
UPDATE games
SET event_count = coalesce((SELECT max(number) + 1 FROM events WHERE game = games.number), 0);

-- CRC-32 of the row's number, at, lag and event. It is null in rows written under version 1.
ALTER TABLE events ADD COLUMN checksum INTEGER;
