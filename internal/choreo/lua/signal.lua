-- Passes signals to the entries that await them, and wakes those.

for _, signals in ipairs(req.signals) do
  local G, asked, values = groupKeys(signals.stream, signals.group), {}, {}
  for event, value in pairs(signals.values) do
    push(asked, 'await:' .. event)
    push(values, value)
  end
  for i, entry in ipairs(callWith(asked, 'HMGET', G.state)) do
    if entry and redis.call('HSETNX', G.state, 'signal:' .. entry, values[i]) == 1 then
      redis.call('ZADD', G.due, 'XX', now, entry)
    end
  end
end
return 0
