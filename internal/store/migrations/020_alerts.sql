-- A JSON object of texts, from which the console words an alert in its reader's language.
ALTER TABLE alerts ADD COLUMN params TEXT;

-- What each destination was last told of an alert: that it is open or, with resolved_at, that it ended then.
CREATE TABLE alert_notices (
    destination TEXT NOT NULL,
    key         TEXT NOT NULL,
    resolved_at {{.Time}},
    PRIMARY KEY (destination, key)
);

CREATE INDEX tool_execution_log_by_tool ON tool_execution_log (tool, created_at);
CREATE INDEX dead_letters_open_by_age ON dead_letters (created_at) WHERE replayed_at IS NULL;
