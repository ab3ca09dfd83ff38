-- Passes signals to the entries that await them, and wakes those.

local G, previous = nil, {}
for _, sig in ipairs(req.signals) do
  if sig.stream ~= previous.stream or sig.group ~= previous.group then G = groupKeys(sig.stream, sig.group) end
  previous = sig
  local entry = redis.call('HGET', G.state, 'await:' .. sig.event)
  if entry and redis.call('HSETNX', G.state, 'signal:' .. entry, sig.value) == 1 then
    redis.call('ZADD', G.due, 'XX', now, entry)
  end
end
return 0
