-- A year of conversations of eight messages each. year_test.go works out its figures from the same arithmetic.
-- Of each ten, four go to people and one to an agent. One in thirteen of the others falls silent at its second question.
CREATE TEMP TABLE talks AS
WITH RECURSIVE numbers (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM numbers WHERE i + 1 < {{.Conversations}})
SELECT i, i * {{.Interval}} AS began, 'chat-00000000000' || (1000000000 + i % {{.Chats}}) AS chat, 'ticket-000000000' || (1000000000 + i) AS ticket,
    CASE i % {{.Chats}} % 3 WHEN 0 THEN 'shop' WHEN 1 THEN 'insta' ELSE 'site' END AS channel,
    CASE WHEN i % 10 < 4 THEN 'human' WHEN i % 10 = 4 THEN 'ai' ELSE '' END AS kind, 'queue' || (i % 7) AS queue, 'ask' || (i % 47) AS ask
FROM numbers;

CREATE TEMP TABLE places AS SELECT column1 AS k FROM (VALUES (0), (1), (2), (3), (4), (5), (6), (7)) eight;

INSERT INTO users (id, email, name, role, password_hash, capacity, created_at)
SELECT 'user' || i, i || '@shop.example', 'Attendant ' || i, 'attendant', '', 5, {{at "0"}} FROM talks WHERE i < 23;
INSERT INTO contacts (id, name, phone, created_at) SELECT chat, 'Customer ' || i, '+55319' || (80000000 + i), {{at "began"}} FROM talks WHERE i < {{.Chats}};
INSERT INTO contact_fields (contact_id, name, value) SELECT chat, 'plan', '"plan' || (i % 11) || '"' FROM talks WHERE i < {{.Chats}};
INSERT INTO chats (id, contact_id, channel, channel_type, last_message_at, created_at)
SELECT chat, chat, channel, 'whatsapp', {{at "began"}}, {{at "began"}} FROM talks WHERE i < {{.Chats}};

-- The customer writes every ten minutes, and the answer takes k + i % 97 seconds.
INSERT INTO messages (id, chat_id, channel, seq, direction, type, text, content, status, created_at, ticket_id, queue, author, pricing_category, billable)
SELECT 'message-00000000' || (1000000000 + i * 8 + k), chat, channel, i / {{.Chats}} * 8 + k + 1, CASE k % 2 WHEN 0 THEN 'in' ELSE 'out' END, 'text',
    'Bom dia, gostaria de saber quando chega o meu pedido ' || i,
    '{"from":"5531988880000","id":"wamid.HBgNNTUzMTk4ODg4MDAwMBUCABIYFjNFQjBD","timestamp":"1800000000","type":"text","text":{"body":"Bom dia, gostaria de saber quando chega o meu pedido"}}',
    CASE k % 2 WHEN 0 THEN 'received' ELSE 'read' END, {{at "began + k / 2 * 600 + k % 2 * (k + i % 97)"}},
    CASE WHEN kind <> '' AND k > 1 THEN ticket END, CASE WHEN kind <> '' AND k > 1 THEN queue END,
    CASE WHEN k IN (3, 5, 7) AND kind = 'human' THEN 'human' END,
    CASE WHEN channel <> 'shop' OR k % 2 = 0 THEN NULL WHEN k > 1 THEN 'service' WHEN i % 4 = 0 THEN 'marketing' ELSE 'utility' END, k = 1
FROM talks CROSS JOIN places ORDER BY i, k;

INSERT INTO ticket_events (id, seq, ticket_id, chat_id, queue, kind, actor, subject, text, created_at)
SELECT ticket || k, i * 8 + k, ticket, chat, queue, CASE k WHEN 0 THEN 'opened' WHEN 1 THEN 'assigned' WHEN 5 THEN 'closed' ELSE 'reply' END, '', '', '',
    {{at "began + CASE k WHEN 0 THEN 0 WHEN 1 THEN i % 61 ELSE k * 600 END"}}
FROM talks CROSS JOIN places WHERE kind = 'human' AND k < 6 OR kind = 'ai' AND k IN (0, 5) ORDER BY i, k;

INSERT INTO tickets (id, number, chat_id, kind, open_reason, status, queue, assignee_id, opened_at, first_response_at, closed_at, tags, rating,
    first_response_breached, resolution_breached, priority, unread, told_position, updated_at)
SELECT ticket, i + 1, chat, kind, 'human_handoff', 'closed', queue, 'user' || (i % 23), {{at "began"}}, {{at "began + 603 + i % 97"}}, {{at "began + 3600 + i % 997"}},
    '["tag' || (i % 17) || '","any"]', CASE WHEN i % 3 = 0 THEN 1 + i / 10 % 5 END, i % 97 > 90, FALSE, 0, 0, 0, {{at "began"}}
FROM talks WHERE kind <> '' ORDER BY i;

{{define "step"}}{"flow":"bot","version":1,"block":"{{.}}"{{end}}
INSERT INTO flow_turns (chat_id, created_at, id, kind, trace)
SELECT chat, {{at "began + k * 600"}}, 'turn-00000000000' || (1000000000 + i * 8 + k), 'userInput', '{"steps":[' || CASE
    WHEN k = 0 THEN '{{template "step" "hello"}},"exit":"next"},{{template "step" "menu"}}}'
    WHEN k = 1 AND kind <> '' THEN '{{template "step" "menu"}},"resumed":true,"exit":"condition 1"},{{template "step" "person"}}}'
    WHEN kind <> '' THEN '{{template "step" "person"}},"resumed":true,"exit":"next"},{{template "step" "bye"}},"exit":"end"}'
    WHEN k = 1 THEN '{{template "step" "menu"}},"resumed":true,"exit":"next"},{{template "step" "' || ask || '"}}}'
    WHEN k = 2 THEN '{{template "step" "' || ask || '"}},"resumed":true,"exit":"next"},{{template "step" "confirm"}}}'
    ELSE '{{template "step" "confirm"}},"resumed":true,"exit":"next"},{{template "step" "bye"}},"exit":"end"}' END || '],"changed":{"order":' || i || '}}'
FROM talks CROSS JOIN places WHERE k < CASE WHEN kind <> '' THEN 3 WHEN i % 13 = 0 THEN 2 ELSE 4 END ORDER BY i, k;

INSERT INTO event_occurrences (id, chat_id, name, properties, created_at)
SELECT 'event-0000000000' || (1000000000 + i * 8 + k), chat, CASE k WHEN 0 THEN 'started' ELSE 'chose' || (i % 5) END,
    '{"order":' || i || ',"topic":"' || ask || '"}', {{at "began + k"}}
FROM talks CROSS JOIN places WHERE k < 2 ORDER BY i, k;

DELETE FROM search_backlog;
DROP TABLE talks;
DROP TABLE places;
