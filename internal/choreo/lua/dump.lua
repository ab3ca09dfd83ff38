-- Reads sessions for a backup, each with its mail, its timers and the entry that has its turn.

local function turnEntry(turn)
  local stream, entry = string.match(turn or '', '^(%S+) (%S+)$')
  local found = stream and redis.call('XRANGE', prefix .. stream, entry, entry)[1]
  if not found then return {} end
  local group = req.groups[stream][1]
  local notes = redis.call('HMGET', groupKeys(stream, group).state, 'memo:' .. entry, 'signal:' .. entry)
  return { stream, entry, group, notes[1] or '', notes[2] or '', unpack(found[2]) }
end

local sessions = {}
for _, id in ipairs(req.sessions) do
  local key = prefix .. 'session:' .. id
  local fields = redis.call('TYPE', key).ok == 'hash' and redis.call('HGETALL', key) or {}
  if valueOf(fields, 'mode') then
    local timers, listen = {}, valueOf(fields, 'listen') or ''
    for i = 1, #fields, 2 do
      local name = string.match(fields[i], '^timer:(.*)$')
      local at = name and redis.call('ZSCORE', prefix .. 'timers', id .. ' ' .. name)
      if at then push(timers, name, at) end
    end
    push(sessions, {
      id, fields, redis.call('PTTL', key), redis.call('LRANGE', prefix .. 'mailbox:' .. id, 0, -1), timers,
      listen ~= '' and redis.call('PTTL', prefix .. 'listeners:' .. listen) or 0, turnEntry(valueOf(fields, 'turn')),
    })
  end
end
return sessions
