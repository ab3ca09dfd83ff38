-- A year of a busy desk: 50,000 customers, 100,000 tickets of which 3,000 are open, and 1,000,000 messages.
-- It expects the channel and the queues of newBusyDesk.
SELECT setseed(0.5);
SET work_mem = '128MB';

-- The commonest words are real, and the other 30,000 are made of syllables. A word's frequency is about 1/rank.
CREATE TEMP TABLE language AS SELECT
    string_to_array('de o que não para você é meu um com pedido por está obrigado olá dia bom entrega favor já quero preciso boleto pagamento ' ||
        'amanhã hoje consulta horário endereço cartão ajuda número valor prazo troca produto atendimento confirmação agendamento cancelar nota ' ||
        'informação promoção devolução código segunda via também então até', ' ')
    || ARRAY(SELECT s[1 + n % 32] || s[1 + n / 32 % 32] || s[1 + n / 1024 % 32] || (ARRAY['', 'ção', 'do', 'r', 'mente'])[1 + n % 5]
        FROM generate_series(1, 30000) n, string_to_array('ca de pro ma re ti con sa lu ver pa mi go fe ra bo tra ne vi sé ga lo des pe mu ci ta fo ri nha ju lé', ' ') s) AS words;

-- Cells of 20 bytes, since finding an item of an array of text means walking it.
CREATE TEMP TABLE dictionary AS SELECT convert_to(string_agg(word || repeat(' ', 20 - octet_length(word)), '' ORDER BY rank), 'UTF8') AS cells
FROM language, unnest(words) WITH ORDINALITY AS ranked (word, rank);

CREATE FUNCTION pg_temp.id(prefix text, n bigint) RETURNS text LANGUAGE sql IMMUTABLE AS $$ SELECT prefix || lpad(n::text, 25, '0') $$;

INSERT INTO contacts (id, name, phone, created_at)
SELECT pg_temp.id('p', n), given[floor(power(21, random()))] || ' ' || rtrim(convert_from(substr((SELECT cells || '' FROM dictionary), 2001 + n % 5000 * 20, 20), 'UTF8')) || ' ' || family[floor(power(13, random()))],
    '+55' || (11 + n % 80) || '9' || (60000000 + n * 797), now() - interval '1 year'
FROM generate_series(1, 50000) n,
    string_to_array('Maria José Ana João Antônio Francisca Carlos Márcia Paulo Luíza Pedro Patrícia Lucas Aline André Vitória Sérgio Inês Caio Zélia', ' ') given,
    string_to_array('Silva Santos Oliveira Souza Conceição Araújo Gonçalves Pereira Lima Ribeiro Simões Brandão', ' ') family;

-- Each chat has two tickets, half a year apart. The last 3,000 are open, and of those the last 2,000 wait.
CREATE TEMP TABLE spells AS
SELECT n, 1 + (n - 1) % 50000 AS chat, now() - (100001 - n) * interval '315 seconds' AS opened_at,
    (ARRAY['support', 'support', 'support', 'support', 'sales', 'sales', 'sales', 'billing', 'billing', 'returns', 'legal'])[1 + floor(random() * 11)] AS queue,
    CASE WHEN n > 98000 THEN 'waiting' WHEN n > 97200 THEN 'assigned' WHEN n > 97000 THEN 'held' ELSE 'closed' END AS status
FROM generate_series(1, 100000) n;

INSERT INTO chats (id, contact_id, channel, channel_type, phone, last_inbound_at, last_message_at, created_at)
SELECT pg_temp.id('c', chat), contacts.id, 'shop', 'whatsapp', substr(phone, 2), opened_at, date_trunc('second', opened_at), created_at
FROM spells JOIN contacts ON contacts.id = pg_temp.id('p', chat) WHERE n > 50000;

-- Eight attendants serve each queue, and have its name before their number. Those that log in are there already.
INSERT INTO users (id, email, name, role, password_hash, capacity, created_at)
SELECT queue || n, queue || n || '@shop.example', queue || n, 'attendant', '', 50, now()
FROM (SELECT DISTINCT queue FROM spells) queues, generate_series(0, 7) n ON CONFLICT (email) DO NOTHING;

INSERT INTO tickets (id, number, chat_id, kind, open_reason, status, queue, priority, assignee_id, opened_at, first_response_at, closed_at, close_reason,
    first_response_breached, resolution_breached, unread, told_position, tags, rating, last_message_id, snapshot, updated_at)
SELECT pg_temp.id('t', n), n, pg_temp.id('c', chat), 'human', 'human_handoff', status, queue, n % 3, CASE WHEN status <> 'waiting' THEN users.id END, opened_at,
    CASE WHEN status <> 'waiting' THEN opened_at + interval '1 minute' END, CASE WHEN status = 'closed' THEN opened_at + interval '10 days' END,
    CASE WHEN status = 'closed' THEN 'resolved' END, n % 20 = 0, FALSE, n % 2, 0, '[]', CASE WHEN status = 'closed' THEN 1 + n % 5 END,
    pg_temp.id('m', n * 10), CASE WHEN status <> 'closed' THEN convert_to(repeat('state', 80), 'UTF8') END, opened_at
FROM spells JOIN users ON users.name = queue || n % 8 ORDER BY n;

-- Of the ten messages that go with a ticket, the first four were with the bot. Each has 2 to 16 words.
INSERT INTO messages (id, chat_id, channel, seq, direction, type, text, content, provider_id, status, created_at, ticket_id, queue)
SELECT pg_temp.id('m', (n - 1) * 10 + k), pg_temp.id('c', chat), 'shop', (n - 1) / 50000 * 10 + k, (ARRAY['out', 'in'])[1 + k % 2], 'text', text,
    '{"text":"' || text || '"}', pg_temp.id('wamid.', (n - 1) * 10 + k), (ARRAY['read', 'received'])[1 + k % 2], opened_at + (k - 5) * interval '20 seconds',
    CASE WHEN k > 4 THEN pg_temp.id('t', n) END, CASE WHEN k > 4 THEN queue END
FROM spells, generate_series(1, 10) k, LATERAL (
    SELECT string_agg(rtrim(convert_from(substr((SELECT cells || '' FROM dictionary), floor(power(30050, random()))::int * 20 - 19, 20), 'UTF8')), ' ') AS text
    FROM generate_series(1, 2 + (n + k * 7) % 15)) sentence;
