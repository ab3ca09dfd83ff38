-- Meta's word on what a message costs.
ALTER TABLE messages ADD COLUMN pricing_category TEXT;
ALTER TABLE messages ADD COLUMN billable BOOLEAN;

-- What reports have still to count. Triggers fill it, so a row that is stored once is counted once, however late.
CREATE TABLE report_backlog (
    seq        {{if .Postgres}}BIGINT GENERATED ALWAYS AS IDENTITY{{else}}INTEGER{{end}} PRIMARY KEY,
    -- Of a message: in, out, or remark for a customer's that begins no conversation; and delivered, once
    -- it comes to have both a price and a delivery. Or else turn, or ticket.
    kind       TEXT NOT NULL,
    chat_id    {{.ID}} NOT NULL,
    created_at {{.Time}} NOT NULL,
    -- The id of the turn, of the ticket, or of the message's ticket.
    ref        {{.ID}},
    channel    TEXT,
    category   TEXT,
    billable   BOOLEAN
);

-- How often something happened in a day of UTC. These name nobody, and outlast what they count.
CREATE TABLE report_tallies (
    topic    {{.ID}} NOT NULL,
    -- Since 1970.
    day      INTEGER NOT NULL,
    name     {{.ID}} NOT NULL,
    detail   {{.ID}} NOT NULL,
    total    BIGINT NOT NULL,
    -- A JSON list of 96 counts, from which the day of any time zone can be put together.
    quarters TEXT NOT NULL,
    PRIMARY KEY (topic, day, name, detail)
){{if not .Postgres}} WITHOUT ROWID{{end}};

-- A report.Chat in JSON: what is needed to amend the tallies when more happens in the chat.
CREATE TABLE report_chats (
    chat_id {{.ID}} PRIMARY KEY,
    state   TEXT NOT NULL
);

-- The times of people's tickets, in milliseconds.
CREATE TABLE report_tickets (
    opened_ms         BIGINT NOT NULL,
    ticket_id         {{.ID}} NOT NULL,
    chat_id           {{.ID}} NOT NULL,
    queue             {{.ID}} NOT NULL,
    assignee_id       {{.ID}} NOT NULL,
    tags              TEXT NOT NULL,
    wait_ms           BIGINT,
    first_response_ms BIGINT,
    -- A JSON list.
    responses_ms      TEXT,
    resolution_ms     BIGINT,
    rating            INTEGER,
    breached          BOOLEAN NOT NULL,
    PRIMARY KEY (opened_ms, ticket_id)
){{if not .Postgres}} WITHOUT ROWID{{end}};
CREATE INDEX report_tickets_by_chat ON report_tickets (chat_id);

-- A form could record a name that is longer than PostgreSQL will index.
UPDATE event_occurrences SET name = substr(name, 1, 200) WHERE length(name) > 600;
CREATE INDEX event_occurrences_by_name ON event_occurrences (name, created_at, chat_id);
CREATE INDEX ticket_events_by_queue ON ticket_events (queue, chat_id);

{{if .Postgres}}
CREATE FUNCTION report_messages() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    {{template "message" "added"}} FROM added;
    RETURN NULL;
END $$;
CREATE TRIGGER report_messages AFTER INSERT ON messages REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION report_messages();

CREATE FUNCTION report_delivery() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    {{template "delivery"}};
    RETURN NULL;
END $$;
CREATE TRIGGER report_delivery AFTER UPDATE OF status ON messages FOR EACH ROW
    WHEN ({{template "priced" "NEW"}} AND NOT {{template "priced" "OLD"}}) EXECUTE FUNCTION report_delivery();

CREATE FUNCTION report_turns() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    {{template "turn" "added"}} FROM added;
    RETURN NULL;
END $$;
CREATE TRIGGER report_turns AFTER INSERT ON flow_turns REFERENCING NEW TABLE AS added FOR EACH STATEMENT EXECUTE FUNCTION report_turns();

CREATE FUNCTION report_ticket() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    {{template "ticket" "NEW"}};
    RETURN NULL;
END $$;
CREATE TRIGGER report_ticket AFTER INSERT OR UPDATE OF {{template "reported"}} ON tickets FOR EACH ROW EXECUTE FUNCTION report_ticket();
{{else}}
CREATE TRIGGER report_message AFTER INSERT ON messages BEGIN
    {{template "message" "NEW"}};
END;
CREATE TRIGGER report_delivery AFTER UPDATE OF status ON messages WHEN {{template "priced" "NEW"}} AND NOT {{template "priced" "OLD"}} BEGIN
    {{template "delivery"}};
END;
CREATE TRIGGER report_turn AFTER INSERT ON flow_turns BEGIN
    {{template "turn" "NEW"}};
END;
CREATE TRIGGER report_ticket_added AFTER INSERT ON tickets BEGIN
    {{template "ticket" "NEW"}};
END;
CREATE TRIGGER report_ticket_changed AFTER UPDATE OF {{template "reported"}} ON tickets BEGIN
    {{template "ticket" "NEW"}};
END;
{{end}}

-- The history so far. Making the triggers has locked its tables, so no row is missed or noted twice.
INSERT INTO report_backlog (kind, chat_id, created_at, channel)
SELECT {{template "kind" "messages"}}, chat_id, created_at, channel FROM messages ORDER BY id;
{{template "ticket" "tickets"}} FROM tickets ORDER BY number;
{{template "turn" "flow_turns"}} FROM flow_turns ORDER BY created_at;

{{define "kind"}}CASE WHEN {{.}}.direction = 'in' AND {{.}}.type IN ('reaction', 'edit', 'revoke', 'system') THEN 'remark' ELSE {{.}}.direction END{{end}}

{{define "priced"}}({{.}}.pricing_category IS NOT NULL AND {{.}}.status IN ('delivered', 'read', 'played')){{end}}

{{define "reported"}}status, queue, assignee_id, first_response_at, closed_at, tags, rating{{end}}

{{define "message"}}
INSERT INTO report_backlog (kind, chat_id, created_at, ref, channel, category, billable)
SELECT {{template "kind" .}}, {{.}}.chat_id, {{.}}.created_at, {{.}}.ticket_id, {{.}}.channel,
    CASE WHEN {{template "priced" .}} THEN {{.}}.pricing_category END, {{.}}.billable
{{end}}

{{define "delivery"}}
INSERT INTO report_backlog (kind, chat_id, created_at, channel, category, billable)
VALUES ('delivered', NEW.chat_id, NEW.created_at, NEW.channel, NEW.pricing_category, NEW.billable)
{{end}}

{{define "turn"}}INSERT INTO report_backlog (kind, chat_id, created_at, ref) SELECT 'turn', {{.}}.chat_id, {{.}}.created_at, {{.}}.id{{end}}

{{define "ticket"}}INSERT INTO report_backlog (kind, chat_id, created_at, ref) SELECT 'ticket', {{.}}.chat_id, {{.}}.opened_at, {{.}}.id{{end}}
