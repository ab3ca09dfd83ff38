-- A list of contacts is stored whole before anybody in it is added.
CREATE TABLE contact_imports (
    id         {{.ID}} PRIMARY KEY,
    -- reading, adding, done or dropped.
    status     TEXT NOT NULL,
    total      INTEGER NOT NULL,
    created    INTEGER NOT NULL,
    updated    INTEGER NOT NULL,
    touched_at {{.Time}} NOT NULL
);

-- The people who are still to be added, some at a time, in JSON.
CREATE TABLE contact_import_parts (
    import_id {{.ID}} NOT NULL REFERENCES contact_imports (id),
    place     INTEGER NOT NULL,
    people    TEXT NOT NULL,
    PRIMARY KEY (import_id, place)
);
