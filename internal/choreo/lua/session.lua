-- Sessions and their mailboxes.
--
-- Everything that may change a session is mail, and waits in mailbox:<id>. Only
-- the first mail is ever on a stream; that entry has the session's turn, and
-- only its commit can write the session. The mail stays in the box until that
-- commit, so whatever takes the turn away loses nothing.

-- Further arguments name further fields to read into the session's stored.
local function loadSession(id, ...)
  local key = prefix .. 'session:' .. id
  local f = redis.call('HMGET', key, 'mode', 'epoch', 'turn', 'seq', 'timers', 'inboundAt', 'diverted', ...)
  if not f[1] then return nil end
  return {
    id = id, key = key, mailbox = prefix .. 'mailbox:' .. id, stored = f, writes = {},
    mode = f[1], epoch = tonumber(f[2]), turn = f[3], seq = tonumber(f[4]),
    timers = tonumber(f[5]), inboundAt = tonumber(f[6]), diverted = f[7],
  }
end

-- By then, SQL has the name that a turn gave the customer.
local NAME_SAVED_AFTER = 60000

-- openSession brings a session up to date with what SQL knows of its
-- conversation, and starts it from there if Redis has none.
local function openSession(known)
  local s = loadSession(known.id, 'chat', 'namedAt') or {
    id = known.id, key = prefix .. 'session:' .. known.id, mailbox = prefix .. 'mailbox:' .. known.id,
    stored = {}, writes = { 'v', FORMAT, 'state', known.state or '' },
    mode = known.mode, epoch = 0, turn = '', seq = known.seq, timers = 0, inboundAt = 0, new = true,
  }
  s.inboundAt = math.max(s.inboundAt, known.inboundAt)
  local changed, namedAt = known.chat ~= s.stored[8], s.stored[9]
  if changed then push(s.writes, 'chat', known.chat) end
  -- An unchanged chat may have been read from SQL before that name was there.
  if namedAt and (changed or now - tonumber(namedAt) > NAME_SAVED_AFTER) then redis.call('HDEL', s.key, 'name', 'namedAt') end
  return s
end

-- In the order in which loadSession reads them.
local KEPT = { 'mode', 'epoch', 'turn', 'seq', 'timers', 'inboundAt' }

local function saveSession(s)
  for i, name in ipairs(KEPT) do
    local value, stored = s[name], s.stored[i]
    if value ~= stored and value ~= tonumber(stored or '') then push(s.writes, name, value) end
  end
  callWith(s.writes, 'HSET', s.key)
  -- Away from the flow, a conversation has a ticket.
  if s.turn == '' and s.timers == 0 and s.mode == 'flow' then
    redis.call('PEXPIRE', s.key, s.ttl or req.sessionTtl)
  else
    redis.call('PERSIST', s.key)
  end
end

local function turnOf(stream, entry) return stream .. ' ' .. entry end

-- holderOf gives the stream and the entry that have a session's turn, if any does.
local function holderOf(s) return string.match(s.turn, '^(%S+) (%S+)$') end

-- giveTurn puts mail on a stream: the one it names or, for a customer's
-- message, that of the session's mode at this moment, or the engine's for an aside.
local function giveTurn(s, mail)
  local stream, payload = mail.stream, mail.payload
  if not stream then
    local route = ROUTES[(mail.aside or s.diverted) and 'flow' or s.mode]
    stream, payload = route.stream, route.opening .. payload .. '}'
  end
  local fields = { 'mail', mail.class }
  if mail.memo then push(fields, 'memo', mail.memo) end
  s.turn = turnOf(stream, append(stream, s.id, mail.id, mail.trace, payload, unpack(fields)))
end

-- A timer can be cancelled or set anew while its mail waits in the box.
local function timerStands(s, mail, stored)
  return redis.call('HGET', s.key, 'timer:' .. mail.timer) == stored
end

local function nextTurn(s)
  s.turn = ''
  while true do
    local stored = redis.call('LINDEX', s.mailbox, 0)
    if not stored then return end
    local mail = cjson.decode(stored)
    if not mail.timer or timerStands(s, mail, stored) then return giveTurn(s, mail) end
    redis.call('LPOP', s.mailbox)
  end
end

local function post(s, mail, stored)
  local waiting = redis.call('RPUSH', s.mailbox, stored or cjson.encode(mail))
  if waiting == 1 then return giveTurn(s, mail) end
  -- Had the entry with the turn been deleted unread, nothing else would ever move this box.
  local stream, entry = holderOf(s)
  if not stream or #redis.call('XRANGE', prefix .. stream, entry, entry) == 0 then nextTurn(s) end
end

local function timerMember(s, name) return s.id .. ' ' .. name end

local function setTimer(s, mail, at)
  s.timers = s.timers + redis.call('HSET', s.key, 'timer:' .. mail.timer, cjson.encode(mail))
  redis.call('ZADD', prefix .. 'timers', at, timerMember(s, mail.timer))
end

local function cancelTimer(s, name)
  if s.timers > 0 and redis.call('HDEL', s.key, 'timer:' .. name) == 1 then
    s.timers = s.timers - 1
    redis.call('ZREM', prefix .. 'timers', timerMember(s, name))
  end
end

-- changeMode makes mail the next to be handled, by the new mode's handler. An episode ends with its mode.
local function changeMode(s, mail)
  if s.mode == 'agent' then
    push(s.writes, 'episode', '')
    cancelTimer(s, 'episode')
  end
  s.mode = mail.mode
  redis.call('LPUSH', s.mailbox, cjson.encode(mail))
end

local function setAside(s, state, diverts)
  redis.call('HDEL', s.key, 'aside', 'diverted')
  s.diverted = diverts
  if state ~= '' then push(s.writes, 'aside', state) end
  if diverts then push(s.writes, 'diverted', 1) end
end

-- inputWaits tells whether a customer's message is behind the mail that has the turn, and is sure to come to the same handler.
local function inputWaits(s)
  for _, stored in ipairs(redis.call('LRANGE', s.mailbox, 1, 100)) do
    local mail = cjson.decode(stored)
    if mail.class == 'input' then return not (mail.aside or s.diverted) end
  end
  return false
end

-- consume removes the mail that has the turn.
local function consume(s)
  local stored = redis.call('LPOP', s.mailbox)
  if stored and s.timers > 0 then
    local mail = cjson.decode(stored)
    if mail.timer and timerStands(s, mail, stored) then cancelTimer(s, mail.timer) end
  end
end
