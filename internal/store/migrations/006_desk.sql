CREATE TABLE users (
    id            {{.ID}} PRIMARY KEY,
    email         TEXT NOT NULL UNIQUE,
    name          TEXT NOT NULL,
    role          TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    disabled      BOOLEAN NOT NULL DEFAULT FALSE,
    capacity      INTEGER NOT NULL,
    presence      TEXT NOT NULL DEFAULT 'offline',
    break_name    TEXT NOT NULL DEFAULT '',
    presence_at   {{.Time}},
    seen_at       {{.Time}},
    -- The higher, the more lately the user was given a ticket.
    rotation      BIGINT NOT NULL DEFAULT 0,
    created_at    {{.Time}} NOT NULL
);

CREATE TABLE tickets (
    id                 {{.ID}} PRIMARY KEY,
    number             BIGINT NOT NULL UNIQUE,
    chat_id            {{.ID}} NOT NULL,
    kind               TEXT NOT NULL,
    open_reason        TEXT NOT NULL,
    cause              TEXT,
    status             {{.ID}} NOT NULL,
    queue              {{.ID}} NOT NULL,
    priority           INTEGER NOT NULL,
    assignee_id        {{.ID}},
    passed_over_id     {{.ID}},
    opened_at          {{.Time}} NOT NULL,
    assigned_at        {{.Time}},
    first_response_at  {{.Time}},
    last_reply_at      {{.Time}},
    awaiting_since     {{.Time}},
    held_until         {{.Time}},
    first_response_due {{.Time}},
    resolution_due     {{.Time}},
    first_response_breached BOOLEAN NOT NULL,
    resolution_breached     BOOLEAN NOT NULL,
    unread             INTEGER NOT NULL,
    last_message_id    {{.ID}},
    last_input_id      {{.ID}},
    told_position      INTEGER NOT NULL,
    told_at            {{.Time}},
    closed_at          {{.Time}},
    close_reason       TEXT,
    tags               TEXT NOT NULL,
    survey_until       {{.Time}},
    rating             INTEGER,
    -- When something is next to happen to it by itself.
    due_at             {{.Time}},
    -- Its session's state, encrypted, in case Redis loses it.
    snapshot           {{.Bytes}},
    updated_at         {{.Time}} NOT NULL
);
CREATE UNIQUE INDEX tickets_one_open ON tickets (chat_id) WHERE status <> 'closed';
CREATE INDEX tickets_by_chat ON tickets (chat_id, number);
CREATE INDEX tickets_in_line ON tickets (queue, priority DESC, number) WHERE status = 'waiting';
CREATE INDEX tickets_in_any_line ON tickets (priority DESC, number) WHERE status = 'waiting';
CREATE INDEX tickets_by_status ON tickets (status, number);
CREATE INDEX tickets_by_queue ON tickets (queue, number);
CREATE INDEX tickets_by_assignee ON tickets (assignee_id, status, number);
CREATE INDEX tickets_by_due ON tickets (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX tickets_by_closing ON tickets (closed_at) WHERE closed_at IS NOT NULL;

CREATE TABLE ticket_events (
    id         {{.ID}} PRIMARY KEY,
    -- The order in which they happened.
    seq        BIGINT NOT NULL UNIQUE,
    ticket_id  {{.ID}} NOT NULL,
    chat_id    {{.ID}} NOT NULL,
    queue      {{.ID}} NOT NULL,
    kind       TEXT NOT NULL,
    actor      TEXT NOT NULL,
    subject    TEXT NOT NULL,
    text       TEXT NOT NULL,
    created_at {{.Time}} NOT NULL
);
CREATE INDEX ticket_events_by_chat ON ticket_events (chat_id, seq);

-- What a transaction has still to tell Redis, in order.
CREATE TABLE outbox (
    seq     BIGINT PRIMARY KEY,
    id      {{.ID}} NOT NULL,
    chat_id {{.ID}} NOT NULL,
    payload TEXT NOT NULL
);

-- Set on what was said while a ticket was open.
ALTER TABLE messages ADD COLUMN ticket_id {{.ID}};
ALTER TABLE messages ADD COLUMN queue {{.ID}};
ALTER TABLE messages ADD COLUMN user_id {{.ID}};
