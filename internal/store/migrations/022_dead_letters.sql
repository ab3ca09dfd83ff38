-- The map counts the open letters every few seconds, and must not read their payloads for it.
CREATE INDEX dead_letters_by_state ON dead_letters (replayed_at, stream, consumer_group);
