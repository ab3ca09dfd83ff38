CREATE TABLE knowledge_documents (
    -- With it, a document goes when its resource does.
    kind       TEXT NOT NULL DEFAULT 'Knowledge',
    knowledge  TEXT NOT NULL,
    name       {{.ID}} NOT NULL,
    -- Whether it is written in the resource, and not uploaded.
    inline     BOOLEAN NOT NULL,
    bytes      INTEGER NOT NULL,
    passages   INTEGER NOT NULL,
    warning    TEXT NOT NULL,
    updated_at {{.Time}} NOT NULL,
    PRIMARY KEY (knowledge, name),
    FOREIGN KEY (kind, knowledge) REFERENCES resources (kind, name) ON DELETE CASCADE
);

CREATE TABLE knowledge_passages (
    number     {{if .Postgres}}BIGINT GENERATED ALWAYS AS IDENTITY{{else}}INTEGER{{end}} PRIMARY KEY,
    knowledge  TEXT NOT NULL,
    document   {{.ID}} NOT NULL,
    ordinal    INTEGER NOT NULL,
    word_count INTEGER NOT NULL,
    heading    TEXT NOT NULL,
    text       TEXT NOT NULL,
    words      {{if .Postgres}}TSVECTOR{{else}}TEXT{{end}} NOT NULL,
    UNIQUE (knowledge, document, ordinal),
    FOREIGN KEY (knowledge, document) REFERENCES knowledge_documents (knowledge, name) ON DELETE CASCADE
);

{{if .Postgres}}
-- It is read far more often than written, so it has no pending list.
CREATE INDEX knowledge_passages_index ON knowledge_passages USING gin (words) WITH (fastupdate = off);
{{else}}
CREATE VIRTUAL TABLE knowledge_passages_index USING fts5 (
    words, content = knowledge_passages, content_rowid = number, tokenize = ascii, detail = none, columnsize = 0
);
CREATE TRIGGER knowledge_passage_added AFTER INSERT ON knowledge_passages BEGIN
    INSERT INTO knowledge_passages_index (rowid, words) VALUES (NEW.number, NEW.words);
END;
CREATE TRIGGER knowledge_passage_deleted AFTER DELETE ON knowledge_passages BEGIN
    INSERT INTO knowledge_passages_index (knowledge_passages_index, rowid, words) VALUES ('delete', OLD.number, OLD.words);
END;
{{end}}
