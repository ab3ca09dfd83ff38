CREATE TABLE flow_tests (
    id         {{.ID}} PRIMARY KEY,
    flow       TEXT NOT NULL,
    name       TEXT NOT NULL,
    source     TEXT NOT NULL,
    created_at {{.Time}} NOT NULL,
    UNIQUE (flow, name)
);
