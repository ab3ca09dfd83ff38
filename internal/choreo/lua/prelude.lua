-- The start of every script. A script takes one argument, a JSON request, and
-- is this file, the parts that it needs, and its own main file, joined in Go.
-- Redis does not roll a failed script back, so each part reads before it writes.

local req = cjson.decode(ARGV[1])
local prefix = req.prefix
local FORMAT = '1'

-- Leases and timers are judged by Redis's clock, which all processes share.
local now = req.now
if not now then
  local time = redis.call('TIME')
  now = tonumber(time[1]) * 1000 + math.floor(tonumber(time[2]) / 1000)
end

-- push adds one value or two to a list.
local function push(list, first, second)
  local length = #list
  list[length + 1], list[length + 2] = first, second
end

local PIECE = 1000 -- arguments

-- callWith runs a command with the items of list as its last arguments, in
-- pieces that fit Lua's stack, and joins the replies that are lists.
local function callWith(list, command, key)
  local replies = {}
  for first = 1, #list, PIECE do
    local reply = redis.call(command, key, unpack(list, first, math.min(first + PIECE - 1, #list)))
    if type(reply) == 'table' then
      for i = 1, #reply do replies[first + i - 1] = reply[i] end
    end
  end
  return replies
end

-- valueOf finds a name in a list of names and values.
local function valueOf(list, name)
  for i = 1, #list, 2 do
    if list[i] == name then return list[i + 1] end
  end
end

-- append adds an entry to a stream. Further arguments are further fields.
local function append(stream, key, id, trace, payload, ...)
  return redis.call('XADD', prefix .. stream, '*',
    'key', key, 'id', id, 'v', FORMAT, 'traceparent', trace or '', 'payload', payload, ...)
end

-- groupKeys names what is kept for a consumer group, beside Redis's own list of pending entries.
local function groupKeys(stream, group)
  local base = prefix .. 'group:' .. string.sub(stream, #'stream:' + 1) .. ':' .. group
  return {
    stream = prefix .. stream,
    -- A hash of small facts, each under a prefixed field:
    --   tail:<key>      the last entry of a lane      next:<entry>   the entry behind this one
    --   key:<entry>     the lane of an entry          memo:<entry>   attempts and saved progress
    --   cut:<entry>     runs cut short in a row       beat           the group's last heartbeat
    --   await:<event>   the entry that wants a signal signal:<entry> the signal that came
    --   gate:<name>     when a gate next lets one by  pace:<name>    the pace at which its queue moves
    --   handled         how many entries it finished
    state = base .. ':state',
    -- A pending entry that heads its lane is in exactly one of the next three places.
    due = base .. ':due', -- sorted set: entry, by when it may run
    held = base .. ':held:', -- + consumer. Hash: entry to the token of its run
    gate = base .. ':gate:', -- + name. Sorted set: entry, by age
    gates = base .. ':gates', -- sorted set: gates with a queue, by when to look again
    leases = base .. ':leases', -- sorted set: consumer, by the end of its lease
  }
end
