CREATE TABLE user_sessions (
    id         {{.ID}} PRIMARY KEY,
    user_id    {{.ID}} NOT NULL REFERENCES users (id),
    -- Of the cookie's token.
    hash       {{.ID}} NOT NULL UNIQUE,
    address    TEXT NOT NULL,
    user_agent TEXT NOT NULL,
    created_at {{.Time}} NOT NULL,
    seen_at    {{.Time}} NOT NULL,
    expires_at {{.Time}} NOT NULL
);
CREATE INDEX user_sessions_by_user ON user_sessions (user_id);

-- Links that make the first admin.
CREATE TABLE setup_links (
    hash       {{.ID}} PRIMARY KEY,
    expires_at {{.Time}} NOT NULL
);

-- Tries of a password, by a hash of the account or of the network address.
CREATE TABLE login_attempts (
    hash       {{.ID}} PRIMARY KEY,
    attempts   INTEGER NOT NULL,
    expires_at {{.Time}} NOT NULL
);

CREATE TABLE audit_log (
    id         {{.ID}} PRIMARY KEY,
    actor      TEXT NOT NULL,
    action     TEXT NOT NULL,
    target     TEXT NOT NULL,
    detail     TEXT NOT NULL,
    address    TEXT NOT NULL,
    created_at {{.Time}} NOT NULL
);
CREATE INDEX audit_log_by_age ON audit_log (created_at);

-- Lists in JSON. A key with no scopes has all that its role has.
ALTER TABLE api_keys ADD COLUMN scopes TEXT;
ALTER TABLE api_keys ADD COLUMN queues TEXT;

-- The user or key that sent an upload through the API.
ALTER TABLE files ADD COLUMN uploader_id {{.ID}};
CREATE INDEX messages_by_file ON messages (file_id) WHERE file_id IS NOT NULL;
