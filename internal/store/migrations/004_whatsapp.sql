CREATE TABLE templates (
    waba_id       {{.ID}} NOT NULL,
    name          TEXT NOT NULL,
    language      TEXT NOT NULL,
    id            TEXT NOT NULL,
    status        TEXT NOT NULL,
    reason        TEXT NOT NULL DEFAULT '',
    category      TEXT NOT NULL,
    next_category TEXT NOT NULL DEFAULT '',
    quality       TEXT NOT NULL DEFAULT '',
    -- Meta's JSON. Empty while only a webhook has told of the template.
    components    TEXT NOT NULL,
    -- Seconds since 1970, by which webhooks that come out of order are told apart.
    status_at     BIGINT NOT NULL DEFAULT 0,
    category_at   BIGINT NOT NULL DEFAULT 0,
    quality_at    BIGINT NOT NULL DEFAULT 0,
    seen_at       BIGINT NOT NULL DEFAULT 0,
    updated_at    {{.Time}} NOT NULL,
    PRIMARY KEY (waba_id, name, language)
);

CREATE TABLE wa_flow_logs (
    id            {{.ID}} PRIMARY KEY,
    kind          TEXT NOT NULL,
    channel       TEXT NOT NULL,
    endpoint      TEXT NOT NULL,
    flow_id       TEXT NOT NULL,
    action        TEXT NOT NULL,
    screen        TEXT NOT NULL,
    token         TEXT NOT NULL,
    data          TEXT NOT NULL,
    status        INTEGER,
    response      TEXT NOT NULL,
    error         TEXT,
    duration_ms   BIGINT NOT NULL,
    deferred      INTEGER NOT NULL,
    deferred_done INTEGER NOT NULL DEFAULT 0,
    created_at    {{.Time}} NOT NULL
);
CREATE INDEX wa_flow_logs_by_age ON wa_flow_logs (created_at, id);
CREATE INDEX wa_flow_logs_by_form ON wa_flow_logs (flow_id, action, created_at) WHERE kind = 'health';
