-- Secrets that flowai makes or refreshes by itself, encrypted like those of resources.
CREATE TABLE vault_entries (
    name       TEXT PRIMARY KEY,
    sealed     {{.Bytes}} NOT NULL,
    updated_at {{.Time}} NOT NULL
);

-- Null for a customer's message, and for the bot's.
ALTER TABLE messages ADD COLUMN author TEXT;
-- The provider's id of the message that this one quotes, edits or reacts to.
ALTER TABLE messages ADD COLUMN refers_to {{.ID}};
ALTER TABLE messages ADD COLUMN file_id {{.ID}};
ALTER TABLE messages ADD COLUMN edited_at {{.Time}};
ALTER TABLE messages ADD COLUMN revoked_at {{.Time}};
CREATE INDEX messages_by_referent ON messages (refers_to) WHERE refers_to IS NOT NULL;

-- When the contact moved on to another phone or user id.
ALTER TABLE contact_aliases ADD COLUMN retired_at {{.Time}};

-- A flow that the customer's next message opens.
ALTER TABLE chats ADD COLUMN promised_start TEXT;

-- By a hash of the alias, so that a choice can outlast the erasure of its contact.
CREATE TABLE marketing_choices (
    alias_hash {{.ID}} PRIMARY KEY,
    stopped    BOOLEAN NOT NULL,
    source     TEXT NOT NULL,
    chosen_at  {{.Time}} NOT NULL
);

CREATE TABLE files (
    id         {{.ID}} PRIMARY KEY,
    chat_id    {{.ID}},
    mime_type  TEXT NOT NULL,
    filename   TEXT NOT NULL,
    size       BIGINT NOT NULL DEFAULT 0,
    status     TEXT NOT NULL,
    error      TEXT,
    created_at {{.Time}} NOT NULL
);
CREATE INDEX files_by_chat ON files (chat_id);
CREATE INDEX files_to_erase ON files (id) WHERE status = 'erasing';

CREATE TABLE alerts (
    key         TEXT PRIMARY KEY,
    channel     TEXT NOT NULL,
    message     TEXT NOT NULL,
    raised_at   {{.Time}} NOT NULL,
    resolved_at {{.Time}}
);
