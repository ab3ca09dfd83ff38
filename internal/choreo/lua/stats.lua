-- Measures every group, and writes nothing. The work depends on the number of
-- groups, consumers and gates, never on that of entries.

-- The most entries that are read in order to count them.
local COUNTED = 128
-- Another program's consumer has no lease. It counts as live this long, in ms, after it last read.
local FOREIGN_SILENCE = 60000

local function ageOf(entry) return math.max(now - tonumber((split(entry))), 0) end

local function count(stream, from, to) return #redis.call('XRANGE', stream, from, to, 'COUNT', COUNTED) end

-- unreadOf returns how many entries a group has yet to read, the age of the first, and whether
-- the number is an estimate. Redis's own lag is nil or wrong once entries have been deleted.
local function unreadOf(stream, length, group, alone)
  local time, serial = split(group.last)
  local first = redis.call('XRANGE', stream, time .. '-' .. (serial + 1), '+', 'COUNT', 1)[1]
  if not first then return 0, 0 end
  local age, most = ageOf(first[1]), math.max(length - group.pending, 1)
  -- What a sole group has finished is gone.
  if alone then return most, age end
  local ahead = count(stream, first[1], '+')
  if ahead < COUNTED then return ahead, age end
  local behind = count(stream, '-', time .. '-' .. serial)
  if behind < COUNTED then return length - behind, age end
  return math.max(math.min(group.lag or most, most), COUNTED), age, true
end

-- readBooks says where the pending entries of one of our groups are.
local function readBooks(s, G)
  s.handled = tonumber(redis.call('HGET', G.state, 'handled') or 0)
  s.ready = redis.call('ZCOUNT', G.due, '-inf', now)
  s.waiting = redis.call('ZCARD', G.due) - s.ready
  if s.ready > 0 then
    s.delay = math.max(s.delay, now - tonumber(redis.call('ZRANGE', G.due, 0, 0, 'WITHSCORES')[2]))
  end
  for _, name in ipairs(redis.call('ZRANGE', G.gates, 0, -1)) do
    s.gated = s.gated + redis.call('ZCARD', G.gate .. name)
  end
  local batched = {}
  for _, info in ipairs(s.pending > 0 and redis.call('XINFO', 'CONSUMERS', G.stream, s.name) or {}) do
    local consumer = batchOf(valueOf(info, 'name'))
    if consumer then batched[consumer] = (batched[consumer] or 0) + valueOf(info, 'pending') end
  end
  local leases = redis.call('ZRANGE', G.leases, 0, -1, 'WITHSCORES')
  for i = 1, #leases, 2 do
    local held, overdue = redis.call('HLEN', G.held .. leases[i]) + (batched[leases[i]] or 0), now - tonumber(leases[i + 1])
    if overdue < 0 then
      s.consumers, s.running = s.consumers + 1, s.running + held
    elseif held > 0 then
      s.ready, s.delay = s.ready + held, math.max(s.delay, overdue)
    end
  end
end

local function askRedis(s, stream)
  for _, consumer in ipairs(redis.call('XINFO', 'CONSUMERS', stream, s.name)) do
    if valueOf(consumer, 'idle') < FOREIGN_SILENCE then s.consumers = s.consumers + 1 end
  end
  local added = valueOf(redis.call('XINFO', 'STREAM', stream), 'entries-added') or 0
  s.handled, s.running = math.max(added - s.unread - s.pending, 0), s.pending
end

local function measureStream(name, ours, measured)
  local stream, groups, total = prefix .. name, {}, 0
  -- A group that is missing will come back, and read from the start.
  for _, group in ipairs(ours) do groups[group] = { last = '0-0', pending = 0, ours = true } end
  if redis.call('EXISTS', stream) == 1 then
    for _, info in ipairs(redis.call('XINFO', 'GROUPS', stream)) do
      local group = valueOf(info, 'name')
      groups[group] = {
        last = valueOf(info, 'last-delivered-id'), pending = valueOf(info, 'pending'), lag = valueOf(info, 'lag'),
        ours = groups[group] ~= nil,
      }
    end
  end
  for _ in pairs(groups) do total = total + 1 end
  local length = redis.call('XLEN', stream)
  for groupName, group in pairs(groups) do
    local s = { stream = name, name = groupName, length = length, pending = group.pending, consumers = 0, running = 0, gated = 0 }
    s.unread, s.delay, s.estimated = unreadOf(stream, length, group, total == 1)
    s.oldest = group.pending > 0 and ageOf(redis.call('XPENDING', stream, groupName)[2]) or s.delay
    if group.ours then readBooks(s, groupKeys(name, groupName)) else askRedis(s, stream) end
    push(measured, s)
  end
end

local stats = { now = now, groups = {}, timers = redis.call('ZCARD', prefix .. 'timers') }
for name, ours in pairs(req.streams) do measureStream(name, ours, stats.groups) end

-- The in-memory stand-in does not tell its memory, and a hosted Redis may forbid the question.
local memory = redis.pcall('INFO', 'memory')
if type(memory) == 'string' then
  stats.memory = tonumber(string.match(memory, 'used_memory:(%d+)'))
  stats.maxMemory = tonumber(string.match(memory, '\nmaxmemory:(%d+)'))
end
return cjson.encode(stats)
