CREATE TABLE instagram_comment_activations (
    id         {{.ID}} PRIMARY KEY,
    created_at {{.Time}} NOT NULL
);
