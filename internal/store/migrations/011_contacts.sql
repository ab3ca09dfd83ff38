ALTER TABLE contacts ADD COLUMN consent_source TEXT;
ALTER TABLE contacts ADD COLUMN consent_at {{.Time}};

-- A merged contact can have two phones, each with its own chat on one channel.
-- An alias leads to the chats of its line, which is empty until a merge.
ALTER TABLE contact_aliases ADD COLUMN line {{.ID}} NOT NULL DEFAULT '';
ALTER TABLE chats ADD COLUMN line {{.ID}} NOT NULL DEFAULT '';
DROP INDEX chats_by_contact;
CREATE UNIQUE INDEX chats_by_contact ON chats (contact_id, channel, line);

-- Sessions and other programs go on using the id of a contact that was merged away.
CREATE TABLE contact_merges (
    former_id  {{.ID}} PRIMARY KEY,
    contact_id {{.ID}} NOT NULL REFERENCES contacts (id),
    merged_at  {{.Time}} NOT NULL
);
CREATE INDEX contact_merges_by_contact ON contact_merges (contact_id);

-- A copy of marketing_choices.stopped, for filters. Sends ask the original.
ALTER TABLE contact_aliases ADD COLUMN stopped BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX contact_aliases_stopped ON contact_aliases (contact_id) WHERE stopped;

CREATE INDEX contact_tags_by_tag ON contact_tags (tag, contact_id);
CREATE INDEX contact_fields_by_name ON contact_fields (name, contact_id);

CREATE TABLE segments (
    id         {{.ID}} PRIMARY KEY,
    name       TEXT NOT NULL UNIQUE,
    -- A ContactFilter in JSON.
    criteria   TEXT NOT NULL,
    updated_at {{.Time}} NOT NULL
);

-- Erasures that have a pass still to make.
CREATE TABLE erasures (
    id           {{.ID}} PRIMARY KEY,
    -- Whose it is, encrypted. Phones and user ids leave it after the first pass.
    sealed       {{.Bytes}} NOT NULL,
    passes       INTEGER NOT NULL,
    requested_at {{.Time}} NOT NULL,
    due_at       {{.Time}} NOT NULL
);

CREATE INDEX event_occurrences_by_chat ON event_occurrences (chat_id);
CREATE INDEX llm_usage_by_chat ON llm_usage (chat_id) WHERE chat_id IS NOT NULL;
CREATE INDEX instagram_comment_activations_by_chat ON instagram_comment_activations (chat_id) WHERE chat_id IS NOT NULL;
CREATE INDEX instagram_comment_activations_by_user ON instagram_comment_activations (user_id) WHERE user_id IS NOT NULL;
CREATE INDEX files_by_age ON files (created_at) WHERE status = 'stored';

-- Only ids, kept for a month, so that Meta's late statuses are not taken for a fault.
CREATE TABLE erased_messages (
    id        {{.ID}} PRIMARY KEY,
    erased_at {{.Time}} NOT NULL
);
