-- A JSON list of the agents that an AI ticket has had.
ALTER TABLE tickets ADD COLUMN agent_chain TEXT;
-- When an AI ticket is closed, should its agent never say that it has ended.
ALTER TABLE tickets ADD COLUMN expires_at {{.Time}};

ALTER TABLE tickets ADD COLUMN summary TEXT;
ALTER TABLE chats ADD COLUMN summary TEXT;
ALTER TABLE contacts ADD COLUMN summary TEXT;

-- What a voice note says.
ALTER TABLE files ADD COLUMN transcript TEXT;
