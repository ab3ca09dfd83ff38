-- Gates: a rate that all replicas share, and one queue for the heads that wait
-- on it. However many wait, only those that can pass are woken.

local BURST = 50 -- ms of unused rate that may be made up for
local RECHECK = 10 -- ms between two looks at a gate's queue, at least

local function nextPass(name)
  return math.max(tonumber(redis.call('HGET', G.state, 'gate:' .. name) or 0), now - BURST)
end

local function setNextPass(name, at)
  redis.call('HSET', G.state, 'gate:' .. name, string.format('%.3f', at))
end

local function shutGate(name, period)
  setNextPass(name, math.max(nextPass(name), now + period))
end

-- passGate lets an entry by, or queues it and returns false.
local function passGate(gate, entry)
  local at = nextPass(gate.name)
  if at <= now then
    setNextPass(gate.name, at + gate.pace)
    return true
  end
  letGo(entry)
  redis.call('HSET', G.state, 'pace:' .. gate.name, string.format('%.6f', gate.pace))
  redis.call('ZADD', G.gate .. gate.name, string.match(entry, '^%d+'), entry)
  redis.call('ZADD', G.gates, 'NX', math.ceil(at), gate.name)
  return false
end

local function openGates()
  for _, name in ipairs(redis.call('ZRANGEBYSCORE', G.gates, '-inf', now)) do
    local at, queue = nextPass(name), G.gate .. name
    if at <= now then
      local pace = tonumber(redis.call('HGET', G.state, 'pace:' .. name))
      local passes = math.min(math.floor((now - at) / pace) + 1, req.want)
      local entries = redis.call('ZRANGE', queue, 0, passes - 1)
      callWith(entries, 'ZREM', queue)
      makeDue(entries)
      at = at + passes * pace
    end
    if redis.call('EXISTS', queue) == 1 then
      redis.call('ZADD', G.gates, math.ceil(math.max(at, now + RECHECK)), name)
    else
      redis.call('ZREM', G.gates, name)
    end
  end
end
