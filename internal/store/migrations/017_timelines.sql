-- What made a reply, and what became of it: a message.Origin and a message.Journey.
ALTER TABLE messages ADD COLUMN origin {{.ID}};
ALTER TABLE messages ADD COLUMN journey TEXT;

-- A JSON list of the customer's messages that the turn was about.
ALTER TABLE agent_turns ADD COLUMN message_ids TEXT;
