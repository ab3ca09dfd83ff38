CREATE TABLE flow_drafts (
    name       TEXT PRIMARY KEY,
    revision   INTEGER NOT NULL,
    spec       TEXT NOT NULL,
    updated_at {{.Time}} NOT NULL
);

ALTER TABLE contacts ADD COLUMN named BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE contact_fields (
    contact_id {{.ID}} NOT NULL REFERENCES contacts (id),
    name       TEXT NOT NULL,
    value      TEXT NOT NULL,
    PRIMARY KEY (contact_id, name)
);

CREATE TABLE contact_tags (
    contact_id {{.ID}} NOT NULL REFERENCES contacts (id),
    tag        TEXT NOT NULL,
    PRIMARY KEY (contact_id, tag)
);

CREATE TABLE flow_turns (
    chat_id    {{.ID}} NOT NULL,
    created_at {{.Time}} NOT NULL,
    id         {{.ID}} NOT NULL,
    kind       TEXT NOT NULL,
    message_id {{.ID}},
    trace      TEXT NOT NULL,
    error      TEXT,
    PRIMARY KEY (chat_id, created_at, id)
);
CREATE INDEX flow_turns_by_age ON flow_turns (created_at);

CREATE TABLE event_occurrences (
    id         {{.ID}} PRIMARY KEY,
    chat_id    {{.ID}} NOT NULL,
    name       TEXT NOT NULL,
    properties TEXT NOT NULL,
    created_at {{.Time}} NOT NULL
);
CREATE INDEX event_occurrences_by_age ON event_occurrences (created_at);

CREATE TABLE tool_execution_log (
    id          {{.ID}} PRIMARY KEY,
    chat_id     {{.ID}} NOT NULL,
    turn_id     {{.ID}} NOT NULL,
    tool        TEXT NOT NULL,
    method      TEXT NOT NULL,
    url         TEXT NOT NULL,
    request     TEXT NOT NULL,
    status      INTEGER,
    response    TEXT NOT NULL,
    error       TEXT,
    attempts    INTEGER NOT NULL,
    duration_ms BIGINT NOT NULL,
    created_at  {{.Time}} NOT NULL
);
CREATE INDEX tool_execution_log_by_chat ON tool_execution_log (chat_id, created_at);
CREATE INDEX tool_execution_log_by_age ON tool_execution_log (created_at);
