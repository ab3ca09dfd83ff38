-- Accepts new work. It is the one script that Redis refuses when it is full.

local function signal(sig)
  local G = groupKeys(sig.stream, sig.group)
  local entry = redis.call('HGET', G.state, 'await:' .. sig.event)
  if entry and redis.call('HSETNX', G.state, 'signal:' .. entry, sig.value) == 1 then
    redis.call('ZADD', G.due, 'XX', now, entry)
  end
end

for _, out in ipairs(req.outputs) do
  append(out.stream, out.key, out.id, out.trace, out.payload)
  if out.signal then signal(out.signal) end
end
return #req.outputs
