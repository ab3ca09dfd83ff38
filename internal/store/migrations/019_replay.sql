ALTER TABLE flow_turns ADD COLUMN conversation_id {{.ID}};
ALTER TABLE flow_turns ADD COLUMN number INTEGER;
ALTER TABLE flow_turns ADD COLUMN tape TEXT;

-- One row for each flow that a session came into, so that flow_turns needs no further index.
CREATE TABLE flow_visits (
    chat_id         {{.ID}} NOT NULL,
    conversation_id {{.ID}} NOT NULL,
    flow            {{.ID}} NOT NULL,
    created_at      {{.Time}} NOT NULL,
    PRIMARY KEY (chat_id, conversation_id, flow)
);
CREATE INDEX flow_visits_by_flow ON flow_visits (flow, created_at);
CREATE INDEX flow_visits_by_age ON flow_visits (created_at);
