CREATE TABLE notices (
    id           {{.ID}} PRIMARY KEY,
    channel      {{.ID}} NOT NULL,
    chat_id      {{.ID}} NOT NULL,
    reference    TEXT NOT NULL,
    -- Of the request, to tell a repeat from another use of its key.
    fingerprint  TEXT NOT NULL,
    -- The template with its values, and its buttons as the caller named them, in JSON.
    template     TEXT NOT NULL,
    buttons      TEXT NOT NULL,
    text         TEXT NOT NULL,
    flow         TEXT NOT NULL,
    variables    TEXT NOT NULL,
    -- Whether it has a quick reply or a flow.
    asks         BOOLEAN NOT NULL,
    status       {{.ID}} NOT NULL,
    attempt      INTEGER NOT NULL,
    error_code   INTEGER,
    error        TEXT,
    -- The customer's message, and the payload of the button that it chose.
    answer_id    {{.ID}},
    choice       TEXT,
    created_at   {{.Time}} NOT NULL,
    sent_at      {{.Time}} NOT NULL,
    expires_at   {{.Time}} NOT NULL,
    answered_at  {{.Time}}
);
CREATE INDEX notices_by_age ON notices (created_at, id);
CREATE INDEX notices_by_status ON notices (status, created_at, id);
CREATE INDEX notices_by_chat ON notices (chat_id);
CREATE INDEX notices_by_reference ON notices (reference);
CREATE INDEX notices_by_sending ON notices (sent_at);
CREATE INDEX notices_awaited ON notices (expires_at) WHERE asks AND status IN ('queued', 'sent', 'delivered', 'read');

-- Until when a message may answer a notice. It spares all other chats a look-up.
ALTER TABLE chats ADD COLUMN notices_until {{.Time}};
