-- Lanes: the pending entries of one key, linked oldest first. Only the head of
-- a lane can run. In a bulk group every entry is a lane of its own.

local G = groupKeys(req.stream, req.group)
local held, spared = G.held .. req.consumer, req.spared or {}

-- link puts new entries at the ends of their lanes, and returns those that are heads.
local function link(entries)
  local keys, lanes, tails, links, heads = {}, {}, {}, {}, {}
  for i, found in ipairs(entries) do
    keys[i] = valueOf(found[2], 'key') or found[1]
    lanes[i] = 'tail:' .. keys[i]
  end
  local stored = callWith(lanes, 'HMGET', G.state)
  for i, found in ipairs(entries) do
    local entry, tail = found[1], tails[lanes[i]] or stored[i]
    if tail then push(links, 'next:' .. tail, entry) else heads[#heads + 1] = found end
    push(links, lanes[i], entry)
    push(links, 'key:' .. entry, keys[i])
    tails[lanes[i]] = entry
  end
  callWith(links, 'HSET', G.state)
  return heads
end

local function makeDue(entries)
  local scored = {}
  for _, entry in ipairs(entries) do push(scored, now, entry) end
  callWith(scored, 'ZADD', G.due)
end

-- letGo gives up a head that is not finished. Its caller says where it waits.
local function letGo(entry)
  redis.call('HDEL', held, entry)
  redis.call('HDEL', G.state, 'cut:' .. entry)
end

-- finish acknowledges heads, forgets them, and makes their successors due.
-- noted lists those of them that may have a memo or a count of cuts.
local function finish(entries, noted)
  local forget = {}
  for _, entry in ipairs(noted) do push(forget, 'memo:' .. entry, 'cut:' .. entry) end
  if req.ordered then
    local asked, successors = {}, {}
    for _, entry in ipairs(entries) do push(asked, 'next:' .. entry, 'key:' .. entry) end
    local links = callWith(asked, 'HMGET', G.state)
    for i, entry in ipairs(entries) do
      local successor, key = links[2 * i - 1], links[2 * i]
      push(forget, asked[2 * i])
      if successor then
        push(successors, successor)
        push(forget, asked[2 * i - 1])
      elseif key then
        push(forget, 'tail:' .. key)
      end
    end
    makeDue(successors)
  end
  callWith(forget, 'HDEL', G.state)
  callWith(entries, 'HDEL', held)
  for first = 1, #entries, PIECE do
    redis.call('XACK', G.stream, req.group, unpack(entries, first, math.min(first + PIECE - 1, #entries)))
  end
end
