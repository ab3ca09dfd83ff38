-- Search reads words that a background task cuts from messages and contacts.
-- Triggers tell it what to do, and remove a text's words in the same statement as the text.
CREATE TABLE search_backlog (
    seq        {{if .Postgres}}BIGINT GENERATED ALWAYS AS IDENTITY{{else}}INTEGER{{end}} PRIMARY KEY,
    -- One of the two is set.
    message_id {{.ID}},
    contact_id {{.ID}}
);

{{if .Postgres}}
CREATE TABLE message_words (
    id         {{.ID}} PRIMARY KEY,
    chat_id    {{.ID}} NOT NULL,
    created_at {{.Time}} NOT NULL,
    words      TSVECTOR NOT NULL
);
CREATE TABLE contact_words (
    id    {{.ID}} PRIMARY KEY,
    words TSVECTOR NOT NULL
);
-- Every search reads the whole pending list, so it is kept short.
CREATE INDEX message_words_index ON message_words USING gin (words) WITH (gin_pending_list_limit = 1024);
CREATE INDEX contact_words_index ON contact_words USING gin (words) WITH (gin_pending_list_limit = 256);

CREATE FUNCTION messages_added() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    INSERT INTO search_backlog (message_id) SELECT id FROM added WHERE text <> '';
    RETURN NULL;
END $$;
CREATE TRIGGER messages_added AFTER INSERT ON messages REFERENCING NEW TABLE AS added
    FOR EACH STATEMENT EXECUTE FUNCTION messages_added();

CREATE FUNCTION message_changed() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    DELETE FROM message_words WHERE id = OLD.id;
    INSERT INTO search_backlog (message_id) VALUES (OLD.id);
    RETURN NULL;
END $$;
CREATE TRIGGER message_changed AFTER UPDATE OF text ON messages FOR EACH ROW WHEN (OLD.text <> NEW.text) EXECUTE FUNCTION message_changed();
CREATE TRIGGER message_deleted AFTER DELETE ON messages FOR EACH ROW EXECUTE FUNCTION message_changed();

CREATE FUNCTION contact_changed() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF TG_OP = 'DELETE' THEN
        DELETE FROM contact_words WHERE id = OLD.id;
    END IF;
    INSERT INTO search_backlog (contact_id) VALUES (COALESCE(NEW.id, OLD.id));
    RETURN NULL;
END $$;
CREATE TRIGGER contact_changed AFTER INSERT OR UPDATE OF name, phone OR DELETE ON contacts FOR EACH ROW EXECUTE FUNCTION contact_changed();
{{else}}
-- FTS5 knows rows by a number, and only a declared one survives VACUUM.
CREATE TABLE message_words (
    number     INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    chat_id    TEXT NOT NULL,
    created_at DATETIME NOT NULL,
    words      TEXT NOT NULL
);
CREATE TABLE contact_words (
    number INTEGER PRIMARY KEY,
    id     TEXT NOT NULL UNIQUE,
    words  TEXT NOT NULL
);

{{template "fts" "message_words"}}
{{template "fts" "contact_words"}}

CREATE TRIGGER message_added AFTER INSERT ON messages WHEN NEW.text <> '' BEGIN
    INSERT INTO search_backlog (message_id) VALUES (NEW.id);
END;
CREATE TRIGGER message_changed AFTER UPDATE OF text ON messages WHEN OLD.text <> NEW.text BEGIN
    DELETE FROM message_words WHERE id = OLD.id;
    INSERT INTO search_backlog (message_id) VALUES (OLD.id);
END;
CREATE TRIGGER message_deleted AFTER DELETE ON messages BEGIN
    DELETE FROM message_words WHERE id = OLD.id;
END;
CREATE TRIGGER contact_added AFTER INSERT ON contacts BEGIN
    INSERT INTO search_backlog (contact_id) VALUES (NEW.id);
END;
CREATE TRIGGER contact_changed AFTER UPDATE OF name, phone ON contacts BEGIN
    INSERT INTO search_backlog (contact_id) VALUES (NEW.id);
END;
CREATE TRIGGER contact_deleted AFTER DELETE ON contacts BEGIN
    DELETE FROM contact_words WHERE id = OLD.id;
END;
{{end}}
CREATE INDEX message_words_by_age ON message_words (created_at);

-- The backlog is taken from its end: contacts first, then the newest messages.
INSERT INTO search_backlog (message_id) SELECT id FROM messages WHERE text <> '' ORDER BY id;
INSERT INTO search_backlog (contact_id) SELECT id FROM contacts;

{{define "fts"}}
CREATE VIRTUAL TABLE {{.}}_index USING fts5 (words, content = {{.}}, content_rowid = number, tokenize = ascii, detail = none, columnsize = 0);
INSERT INTO {{.}}_index ({{.}}_index, rank) VALUES ('secure-delete', 1);
CREATE TRIGGER {{.}}_added AFTER INSERT ON {{.}} BEGIN
    INSERT INTO {{.}}_index (rowid, words) VALUES (NEW.number, NEW.words);
END;
CREATE TRIGGER {{.}}_changed AFTER UPDATE ON {{.}} BEGIN
    INSERT INTO {{.}}_index ({{.}}_index, rowid, words) VALUES ('delete', OLD.number, OLD.words);
    INSERT INTO {{.}}_index (rowid, words) VALUES (NEW.number, NEW.words);
END;
CREATE TRIGGER {{.}}_deleted AFTER DELETE ON {{.}} BEGIN
    INSERT INTO {{.}}_index ({{.}}_index, rowid, words) VALUES ('delete', OLD.number, OLD.words);
END;
{{end}}
