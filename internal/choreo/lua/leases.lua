-- Leases: one for each consumer, covering all that it holds.

local function renewLease()
  redis.call('ZADD', G.leases, now + req.lease, req.consumer)
end

-- dismiss removes a consumer and makes what it held due again.
local function dismiss(consumer)
  local entries = redis.call('HKEYS', G.held .. consumer)
  makeDue(entries)
  redis.call('DEL', G.held .. consumer)
  redis.call('ZREM', G.leases, consumer)
  return entries
end

-- When the whole group has been silent, Redis was away and nobody could renew.
-- A consumer is forgiven three times at most until it is heard again, or a survivor
-- that is always late would keep the dead alive. Quarters of a millisecond count them.
local function forgiveSilence()
  local last = tonumber(redis.call('HGET', G.state, 'beat') or now)
  redis.call('HSET', G.state, 'beat', now)
  if now - last <= req.lease / 2 then return end
  local leases = redis.call('ZRANGEBYSCORE', G.leases, '-inf', now + req.lease, 'WITHSCORES')
  for i = 1, #leases, 2 do
    local forgiven = tonumber(leases[i + 1]) % 1 + 0.25
    if forgiven < 1 then redis.call('ZADD', G.leases, string.format('%.2f', now + req.lease + forgiven), leases[i]) end
  end
end

-- reconcile frees what this consumer holds but does not run, because the reply
-- that gave it was lost. It returns what the consumer runs but holds no more.
local function reconcile(running)
  local unclaimed, orphans, lost = {}, {}, {}
  local entries = redis.call('HKEYS', held)
  for _, entry in ipairs(entries) do unclaimed[entry] = true end
  for _, entry in ipairs(running) do
    if unclaimed[entry] == nil then push(lost, entry) else unclaimed[entry] = false end
  end
  for _, entry in ipairs(entries) do
    if unclaimed[entry] and not spared[redis.call('HGET', held, entry)] then push(orphans, entry) end
  end
  callWith(orphans, 'HDEL', held)
  makeDue(orphans)
  return lost
end

local function heartbeat(running)
  forgiveSilence()
  renewLease()
  enterStrayBatches()
  for _, consumer in ipairs(redis.call('ZRANGEBYSCORE', G.leases, '-inf', now)) do
    for _, entry in ipairs(dismiss(consumer)) do redis.call('HINCRBY', G.state, 'cut:' .. entry, 1) end
  end
  return reconcile(running)
end
