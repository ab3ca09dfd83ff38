CREATE TABLE templates (
    waba_id    {{.ID}} NOT NULL,
    name       TEXT NOT NULL,
    language   TEXT NOT NULL,
    id         TEXT NOT NULL,
    status     TEXT NOT NULL,
    category   TEXT NOT NULL,
    components TEXT NOT NULL,
    updated_at {{.Time}} NOT NULL,
    PRIMARY KEY (waba_id, name, language)
);
