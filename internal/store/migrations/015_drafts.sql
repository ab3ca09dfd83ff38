-- A draft that is published or discarded keeps its row, with an empty spec, so that no revision is ever used twice.
ALTER TABLE flow_drafts ADD COLUMN base_version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE flow_drafts ADD COLUMN saved_by TEXT NOT NULL DEFAULT '';
