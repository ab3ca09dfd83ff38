-- Posts the mail of timers that are due. Returns how many it took.

local function fire(member)
  local id, name = string.match(member, '^(%S+) (.*)$')
  local s = loadSession(id)
  local stored = s and redis.call('HGET', s.key, 'timer:' .. name)
  if not stored then return end
  post(s, cjson.decode(stored), stored)
  saveSession(s)
end

local due = redis.call('ZRANGEBYSCORE', prefix .. 'timers', '-inf', now, 'LIMIT', 0, req.limit)
for _, member in ipairs(due) do
  -- Removed first, so that a session which cannot be read stops no other timer.
  redis.call('ZREM', prefix .. 'timers', member)
  fire(member)
end
return #due
