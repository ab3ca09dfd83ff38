-- Removes sessions, and entries of one stream, as if they had never been.
-- A run that has such an entry in hand finds its commit refused.

for _, id in ipairs(req.sessions or {}) do
  local key = prefix .. 'session:' .. id
  for _, field in ipairs(redis.call('HKEYS', key)) do
    local timer = string.match(field, '^timer:(.*)$')
    if timer then redis.call('ZREM', prefix .. 'timers', id .. ' ' .. timer) end
  end
  local listen = redis.call('HGET', key, 'listen')
  if listen then redis.call('SREM', prefix .. 'listeners:' .. listen, id) end
  redis.call('DEL', key, prefix .. 'mailbox:' .. id)
end

-- withdraw takes a head from wherever it is. It is false for an entry behind another.
local function withdraw(entry)
  local found = redis.call('ZREM', G.due, entry)
  for _, consumer in ipairs(redis.call('ZRANGE', G.leases, 0, -1)) do found = found + redis.call('HDEL', G.held .. consumer, entry) end
  for _, gate in ipairs(redis.call('ZRANGE', G.gates, 0, -1)) do found = found + redis.call('ZREM', G.gate .. gate, entry) end
  return found > 0
end

-- Entries come oldest first, so each of a lane is its head by then.
for _, entry in ipairs(req.entries or {}) do
  local needed = false
  for group, ordered in pairs(req.groups) do
    G, req.group, req.ordered = groupKeys(req.stream, group), group, ordered
    if withdraw(entry) then
      local awaits = string.match(redis.call('HGET', G.state, 'memo:' .. entry) or '', '"awaits":"([^"]*)"')
      if awaits then redis.call('HDEL', G.state, 'await:' .. awaits, 'signal:' .. entry) end
      finish({ entry }, { entry })
    elseif redis.call('HEXISTS', G.state, 'key:' .. entry) == 1 then
      needed = true
    end
  end
  if not needed then redis.call('XDEL', G.stream, entry) end
end
return 'ok'
