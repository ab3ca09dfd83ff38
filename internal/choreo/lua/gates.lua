-- Gates: a rate that all replicas share, and one queue for the heads that wait
-- on it. However many wait, only those that can pass are woken.

local BURST = 50 -- ms of unused rate that may be made up for
local RECHECK = 10 -- ms between two looks at a gate's queue, at least

-- The gates that this run has read. Many commits pass one, so saveGates writes it once.
local gates = {}

-- nextPass also returns the gate's pace, which is on record only while it has a queue.
local function nextPass(name)
  if not gates[name] then
    local f = redis.call('HMGET', G.state, 'gate:' .. name, 'pace:' .. name)
    gates[name] = { at = tonumber(f[1] or 0), pace = f[2] and tonumber(f[2]) }
  end
  return math.max(gates[name].at, now - BURST), gates[name].pace
end

local function setNextPass(name, at)
  gates[name].at, gates[name].moved = at, true
end

local function saveGates()
  for name, gate in pairs(gates) do
    if gate.moved then redis.call('HSET', G.state, 'gate:' .. name, string.format('%.3f', gate.at)) end
  end
end

local function shutGate(name, period)
  setNextPass(name, math.max(now + period, (nextPass(name))))
end

local YIELD = 4e12 -- ms: over a century, and a score still has every digit

-- placeOf is a score that sorts entries as their stream does, those that yield after the others.
local function placeOf(entry, yields)
  local time, serial = split(entry)
  if yields then time = string.format('%.0f', tonumber(time) + YIELD) end
  return time .. string.format('%03d', math.min(serial, 999))
end

-- passGate lets an entry by, or queues it and returns false.
local function passGate(gate, entry)
  local queue, at, queued = G.gate .. gate.name, nextPass(gate.name)
  -- Were newcomers to take passes from older entries, a busy gate would starve its queue.
  if at <= now and not (queued and redis.call('ZCOUNT', queue, '-inf', '(' .. placeOf(entry, gate.yield)) > 0) then
    setNextPass(gate.name, at + gate.pace)
    return true
  end
  letGo(entry)
  gates[gate.name].pace = gate.pace
  redis.call('HSET', G.state, 'pace:' .. gate.name, string.format('%.6f', gate.pace))
  redis.call('ZADD', queue, placeOf(entry, gate.yield), entry)
  redis.call('ZADD', G.gates, 'NX', math.ceil(at), gate.name)
  return false
end

local function openGates()
  for _, name in ipairs(redis.call('ZRANGEBYSCORE', G.gates, '-inf', now)) do
    local queue, at, pace = G.gate .. name, nextPass(name)
    if at <= now then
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
      redis.call('HDEL', G.state, 'pace:' .. name)
    end
  end
end
