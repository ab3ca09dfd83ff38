-- Fetching: first the heads that are due, then what is new on the stream.

-- An ordered group reads on even when its slots are full. Otherwise a
-- newcomer would wait for the backlogs of others to be worked off.
local READ_AHEAD = 512

-- sessionOf is the session as an entry's handler sees it, or false.
local function sessionOf(entry, fields)
  if not req.ordered then return false end
  local mail = valueOf(fields, 'mail')
  if not (mail or valueOf(fields, 'seq')) then return false end
  local key = prefix .. 'session:' .. (valueOf(fields, 'key') or '')
  local f
  if mail then
    f = redis.pcall('HMGET', key, 'mode', 'epoch', 'inboundAt', 'turn', 'state', 'chat', 'episode', 'aside', 'diverted', 'name')
  else
    f = redis.pcall('HMGET', key, 'mode', 'epoch', 'inboundAt')
  end
  if not f or not f[1] then return false end
  if mail then f[4] = f[4] == turnOf(req.stream, entry) and 'yes' or 'no' end
  return f
end

-- resend gives the turn of a deleted entry to a new copy of its mail.
local function resend(entry)
  local s = loadSession(redis.call('HGET', G.state, 'key:' .. entry) or '')
  if not s or s.turn ~= turnOf(req.stream, entry) then return false end
  nextTurn(s)
  saveSession(s)
  return true
end

local function takeDue(taken)
  local entries = redis.call('ZRANGEBYSCORE', G.due, '-inf', now, 'LIMIT', 0, req.want)
  local asked, resent = {}, {}
  for _, entry in ipairs(entries) do
    push(asked, 'memo:' .. entry, 'cut:' .. entry)
    push(asked, 'signal:' .. entry)
  end
  local notes = callWith(asked, 'HMGET', G.state)
  for i, entry in ipairs(entries) do
    local found = redis.call('XRANGE', G.stream, entry, entry)[1]
    if not found and resend(entry) then
      push(resent, entry)
    else
      local fields = found and found[2] or {}
      taken[#taken + 1] = { entry, fields, sessionOf(entry, fields), notes[3 * i - 2], notes[3 * i - 1], notes[3 * i] }
    end
  end
  callWith(entries, 'ZREM', G.due)
  finish(resent, resent)
end

-- takeNew returns the last entry that it read, and whether there may be more.
local function takeNew(taken)
  local count = req.ordered and READ_AHEAD or req.want - #taken
  if count == 0 or req.batch then return nil, count == 0 end
  -- To Redis, one consumer reads everything. Who runs an entry is in our own books.
  local read = redis.call('XREADGROUP', 'GROUP', req.group, 'flowai', 'COUNT', count, 'STREAMS', G.stream, '>')
  if not read or not read[1] then return nil, false end
  local entries, surplus = read[1][2], {}
  for _, found in ipairs(req.ordered and link(entries) or entries) do
    if #taken < req.want then
      found[3] = sessionOf(found[1], found[2])
      taken[#taken + 1] = found
    else
      push(surplus, found[1])
    end
  end
  makeDue(surplus)
  return entries[#entries][1], #entries == count
end

local function fetch()
  local taken, tokens = {}, {}
  openGates()
  takeDue(taken)
  local last, more = takeNew(taken)
  for _, item in ipairs(taken) do push(tokens, item[1], req.token) end
  callWith(tokens, 'HSET', held)
  if #taken > 0 or req.batch then renewLease() end
  return taken, last, more
end

-- untilDue is the time until a waiting head can run, or -1 if none waits.
local function untilDue()
  local soonest
  for _, key in ipairs({ G.due, G.gates }) do
    local at = tonumber(redis.call('ZRANGE', key, 0, 0, 'WITHSCORES')[2] or '')
    if at and (not soonest or at < soonest) then soonest = at end
  end
  return soonest and math.max(soonest - now, 0) or -1
end

-- A group that passes entries over reads only a few, to be asked again whether they concern it.
local SAMPLE = 16
-- Only a trim deletes what was passed over, so a head older than this, in ms, would pin it.
local STUCK = 2000

local function passOver(groups)
  local head = redis.call('XRANGE', G.stream, oldestNeeded(G.stream, groups), '+', 'COUNT', 1)[1]
  if head and tonumber((split(req.passOver))) - tonumber((split(head[1]))) > STUCK then return end
  req.want = math.min(req.want, SAMPLE)
  if older(groups[req.group].last, req.passOver) then
    redis.call('XGROUP', 'SETID', G.stream, req.group, req.passOver)
    groups[req.group].last = req.passOver
    trim(G.stream, groups)
  end
end
