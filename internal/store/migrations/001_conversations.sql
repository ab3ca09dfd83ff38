-- Facts about the installation itself: its id, and the revision of its resources.
CREATE TABLE installation (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE resources (
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    version    INTEGER NOT NULL,
    spec       TEXT NOT NULL,
    secrets    {{.Bytes}},
    updated_at {{.Time}} NOT NULL,
    PRIMARY KEY (kind, name)
);

-- Never changed: a session finishes on the version that it began on.
CREATE TABLE flow_versions (
    name       TEXT NOT NULL,
    version    INTEGER NOT NULL,
    spec       TEXT NOT NULL,
    created_at {{.Time}} NOT NULL,
    PRIMARY KEY (name, version)
);

CREATE TABLE api_keys (
    id         {{.ID}} PRIMARY KEY,
    name       TEXT NOT NULL UNIQUE,
    role       TEXT NOT NULL,
    hash       {{.ID}} NOT NULL UNIQUE,
    created_at {{.Time}} NOT NULL
);

CREATE TABLE contacts (
    id         {{.ID}} PRIMARY KEY,
    name       TEXT NOT NULL,
    phone      TEXT,
    created_at {{.Time}} NOT NULL
);

-- Every phone number and user id by which a contact is known.
CREATE TABLE contact_aliases (
    alias      {{.ID}} PRIMARY KEY,
    contact_id {{.ID}} NOT NULL REFERENCES contacts (id)
);
CREATE INDEX contact_aliases_by_contact ON contact_aliases (contact_id);

CREATE TABLE chats (
    id              {{.ID}} PRIMARY KEY,
    contact_id      {{.ID}} NOT NULL REFERENCES contacts (id),
    channel         {{.ID}} NOT NULL,
    channel_type    TEXT NOT NULL,
    phone           TEXT,
    user_id         TEXT,
    last_inbound_at {{.Time}},
    last_message_at {{.Time}} NOT NULL,
    created_at      {{.Time}} NOT NULL
);
CREATE UNIQUE INDEX chats_by_contact ON chats (contact_id, channel);
CREATE INDEX chats_by_activity ON chats (last_message_at, id);

-- chat_id is no foreign key, which would lock the chat's row for every message.
CREATE TABLE messages (
    id          {{.ID}} PRIMARY KEY,
    chat_id     {{.ID}} NOT NULL,
    channel     {{.ID}} NOT NULL,
    seq         BIGINT NOT NULL,
    direction   {{.ID}} NOT NULL,
    type        TEXT NOT NULL,
    text        TEXT NOT NULL,
    content     TEXT NOT NULL,
    provider_id {{.ID}},
    status      TEXT NOT NULL,
    status_at   {{.Time}},
    error_code  INTEGER,
    error       TEXT,
    resent      BOOLEAN NOT NULL DEFAULT FALSE,
    created_at  {{.Time}} NOT NULL
);
CREATE INDEX messages_by_chat ON messages (chat_id, seq);
CREATE UNIQUE INDEX messages_by_provider_id ON messages (provider_id, channel, direction) WHERE provider_id IS NOT NULL;

CREATE TABLE dead_letters (
    id             {{.ID}} PRIMARY KEY,
    stream         TEXT NOT NULL,
    consumer_group TEXT NOT NULL,
    cause          TEXT NOT NULL,
    attempts       INTEGER NOT NULL,
    payload        {{.Bytes}},
    fields         TEXT NOT NULL,
    created_at     {{.Time}} NOT NULL,
    replayed_at    {{.Time}}
);
