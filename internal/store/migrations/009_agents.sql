-- A JSON list of the agents that an AI ticket has had.
ALTER TABLE tickets ADD COLUMN agent_chain TEXT;
-- When an AI ticket is closed, should its agent never say that it has ended.
ALTER TABLE tickets ADD COLUMN expires_at {{.Time}};

ALTER TABLE tickets ADD COLUMN summary TEXT;
-- The queue that the ticket was in, and the chat's last message, when its summary was written.
ALTER TABLE tickets ADD COLUMN summary_queue {{.ID}};
ALTER TABLE tickets ADD COLUMN summary_seq BIGINT;
ALTER TABLE chats ADD COLUMN summary TEXT;
ALTER TABLE contacts ADD COLUMN summary TEXT;

-- What a voice note says.
ALTER TABLE files ADD COLUMN transcript TEXT;

CREATE TABLE agent_turns (
    id            {{.ID}} PRIMARY KEY,
    chat_id       {{.ID}} NOT NULL,
    ticket_id     {{.ID}} NOT NULL,
    agent         {{.ID}} NOT NULL,
    agent_chain   TEXT NOT NULL,
    outcome       TEXT NOT NULL,
    reason        TEXT NOT NULL,
    input_tokens  INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    cost_micros   BIGINT NOT NULL,
    duration_ms   BIGINT NOT NULL,
    created_at    {{.Time}} NOT NULL,
    -- Last, so that a list does not read past it.
    detail        TEXT
);
CREATE INDEX agent_turns_by_age ON agent_turns (created_at, id);
CREATE INDEX agent_turns_by_chat ON agent_turns (chat_id, created_at);
CREATE INDEX agent_turns_by_ticket ON agent_turns (ticket_id);

CREATE TABLE llm_usage (
    id               {{.ID}} PRIMARY KEY,
    chat_id          {{.ID}},
    ticket_id        {{.ID}},
    agent            TEXT NOT NULL,
    purpose          TEXT NOT NULL,
    provider         TEXT NOT NULL,
    model            TEXT NOT NULL,
    input_tokens     INTEGER NOT NULL,
    cached_tokens    INTEGER NOT NULL,
    output_tokens    INTEGER NOT NULL,
    reasoning_tokens INTEGER NOT NULL,
    -- Millionths of a US dollar, at the price of the moment.
    cost_micros      BIGINT NOT NULL,
    estimated        BOOLEAN NOT NULL,
    duration_ms      BIGINT NOT NULL,
    -- In UTC, as the limits count it: 2026-01-31.
    day              {{.ID}} NOT NULL,
    created_at       {{.Time}} NOT NULL
);
CREATE INDEX llm_usage_by_day ON llm_usage (day);
