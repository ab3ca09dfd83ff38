-- Batches: a busy bulk group reads its stream outside this script, which costs
-- Redis a third as much. Each read is made under a reader's name of its own, so
-- Redis's list of pending entries says who holds them, and dropping the reader
-- acknowledges them all. Whatever else is to happen to an entry, it first moves
-- into our own books, and from then on is like any other.

-- enter puts entries of a reader in the books of its consumer, less those that have been deleted.
local function enter(entries, consumer, token)
  local tokens = {}
  for first = 1, #entries, PIECE do
    local piece = { unpack(entries, first, math.min(first + PIECE - 1, #entries)) }
    push(piece, 'JUSTID')
    for _, entry in ipairs(redis.call('XCLAIM', G.stream, req.group, 'flowai', 0, unpack(piece))) do push(tokens, entry, token) end
  end
  callWith(tokens, 'HSET', G.held .. consumer)
end

local function enterBatch(consumer, token)
  local reader, entries = readerOf(consumer, token), {}
  for i, found in ipairs(redis.call('XPENDING', G.stream, req.group, '-', '+', 1000000, reader)) do entries[i] = found[1] end
  enter(entries, consumer, token)
  redis.call('XGROUP', 'DELCONSUMER', G.stream, req.group, reader)
end

-- enterStrayBatches enters the batches that this consumer does not run, and those of the dead, for the leases to deal with.
local function enterStrayBatches()
  if req.ordered then return end
  for _, info in ipairs(redis.call('XINFO', 'CONSUMERS', G.stream, req.group)) do
    local consumer, token = batchOf(valueOf(info, 'name'))
    if consumer then
      -- A read can reach Redis after its consumer was dismissed.
      redis.call('ZADD', G.leases, 'NX', 0, consumer)
      local ours = consumer == req.consumer
      if ours and not spared[token] or not ours and tonumber(redis.call('ZSCORE', G.leases, consumer)) <= now then enterBatch(consumer, token) end
    end
  end
end

local function words(text)
  local list = {}
  for word in string.gmatch(text, '%S+') do list[#list + 1] = word end
  return list
end

local function deleteBatch(batch, groups)
  for name, group in pairs(groups) do
    if name ~= req.group and older(group.last, batch.first) then return end
  end
  local floor = oldestNeeded(G.stream, groups)
  if older(batch.last, floor) then return redis.call('XTRIM', G.stream, 'MINID', floor) end
  deleteFinished(G.stream, groups, req.group, words(batch.acks))
end

-- settleBatches acknowledges the batches that are whole, and readies all else in
-- them for commitAll and acknowledgeAll. It returns how many entries it finished.
local function settleBatches(batches, acks, groups)
  local finished = 0
  for token, batch in pairs(batches) do
    local reader = readerOf(req.consumer, token)
    if batch.whole and redis.call('XPENDING', G.stream, req.group, '-', '+', 1, reader)[1] then
      enter(batch.others or {}, req.consumer, token)
      finished = finished + redis.call('XGROUP', 'DELCONSUMER', G.stream, req.group, reader)
      deleteBatch(batch, groups)
    else
      enterBatch(req.consumer, token)
      acks[token] = acks[token] or {}
      for _, entry in ipairs(words(batch.acks)) do push(acks[token], entry) end
    end
  end
  return finished
end
