-- What may happen only once about a comment, with the event that got to do it.
CREATE TABLE instagram_comment_claims (
    account    {{.ID}} NOT NULL,
    name       {{.ID}} NOT NULL,
    event_id   {{.ID}} NOT NULL,
    created_at {{.Time}} NOT NULL,
    PRIMARY KEY (account, name)
);

CREATE TABLE instagram_comment_activations (
    id              {{.ID}} PRIMARY KEY,
    channel         {{.ID}} NOT NULL,
    rule            TEXT,
    action          TEXT NOT NULL,
    outcome         TEXT NOT NULL,
    reason          TEXT,
    comment_id      {{.ID}},
    post_id         {{.ID}},
    live            BOOLEAN NOT NULL,
    user_id         TEXT,
    username        TEXT,
    text            TEXT NOT NULL,
    public_reply_id TEXT,
    chat_id         {{.ID}},
    -- The private reply, whose fate is in messages.
    message_id      {{.ID}},
    flow            TEXT,
    created_at      {{.Time}} NOT NULL
);
CREATE INDEX instagram_comment_activations_by_age ON instagram_comment_activations (created_at, id);
CREATE INDEX instagram_comment_activations_by_post ON instagram_comment_activations (post_id, created_at, id);
