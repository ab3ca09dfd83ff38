CREATE TABLE campaigns (
    id              {{.ID}} PRIMARY KEY,
    name            TEXT NOT NULL,
    channel         {{.ID}} NOT NULL,
    -- The template, its parameters and the rules of sending, in JSON.
    spec            TEXT NOT NULL,
    status          TEXT NOT NULL,
    -- Why it is paused, or waits though it is running: as a word, and as a sentence.
    cause           TEXT NOT NULL,
    reason          TEXT NOT NULL,
    -- Recipients past this ordinal belong to an import that has not ended.
    size            BIGINT NOT NULL,
    columns         TEXT NOT NULL,
    -- How many recipients have each status and cause, in JSON.
    tally           TEXT NOT NULL,
    import_id       TEXT NOT NULL,
    import_rows     BIGINT NOT NULL,
    import_percent  INTEGER NOT NULL,
    import_seen_at  {{.Time}},
    created_by      TEXT NOT NULL,
    created_at      {{.Time}} NOT NULL,
    start_at        {{.Time}},
    started_at      {{.Time}},
    resumed_at      {{.Time}},
    -- When a window last went to the stream.
    fed_at          {{.Time}},
    finished_at     {{.Time}}
);
CREATE INDEX campaigns_by_status ON campaigns (status);
CREATE INDEX campaigns_by_feeding ON campaigns (fed_at) WHERE fed_at IS NOT NULL;

CREATE TABLE campaign_recipients (
    -- The campaign's id and the ordinal. That of its message adds the attempt.
    id           {{.ID}} PRIMARY KEY,
    campaign_id  {{.ID}} NOT NULL,
    ordinal      BIGINT NOT NULL,
    -- The digits of E.164, in the form that the list had.
    phone        {{.ID}} NOT NULL,
    -- The list's row, as a JSON object.
    data         TEXT NOT NULL,
    status       {{.ID}} NOT NULL DEFAULT 'pending',
    -- Why it failed or was skipped: Meta's code or a word, and a sentence.
    cause        TEXT,
    reason       TEXT,
    attempts     INTEGER NOT NULL DEFAULT 0,
    -- Null until its turn comes.
    chat_id      {{.ID}},
    queued_at    {{.Time}},
    sent_at      {{.Time}},
    delivered_at {{.Time}},
    read_at      {{.Time}},
    replied_at   {{.Time}}
);
CREATE INDEX campaign_recipients_by_status ON campaign_recipients (campaign_id, status, ordinal);
CREATE INDEX campaign_recipients_by_chat ON campaign_recipients (chat_id) WHERE chat_id IS NOT NULL;
CREATE INDEX campaign_recipients_by_queueing ON campaign_recipients (queued_at) WHERE queued_at IS NOT NULL;
CREATE INDEX campaign_recipients_who_replied ON campaign_recipients (campaign_id, ordinal) WHERE replied_at IS NOT NULL;
{{if .Postgres}}
-- SQLite would write a page of this index for nearly every row of an import.
CREATE INDEX campaign_recipients_by_phone ON campaign_recipients (phone);
{{end}}

-- The campaigns' outbox: messages on their way to the stream, for some milliseconds.
CREATE TABLE campaign_windows (
    id          {{.ID}} PRIMARY KEY,
    campaign_id {{.ID}} NOT NULL,
    payload     TEXT NOT NULL
);

-- Work that one process does for all.
CREATE TABLE leases (
    name    TEXT PRIMARY KEY,
    holder  TEXT NOT NULL,
    ends_at {{.Time}} NOT NULL
);

-- What counts against the 24-hour tier.
CREATE INDEX messages_with_templates ON messages (created_at) WHERE type = 'template';
