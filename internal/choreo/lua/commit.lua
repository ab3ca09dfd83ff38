-- Commits. One writes all of a handler's outcome or none of it, and then
-- finishes the entry, keeps it (a checkpoint), or lets it wait.

local function emit(op, s)
  for _, out in ipairs(op.emit or {}) do
    local fields = {}
    if out.numbered then
      s.seq = s.seq + 1
      push(fields, 'seq', s.seq)
      -- The epoch lets a sender drop what a bot said before a person took over.
      if op.turn and s.mode ~= 'human' then push(fields, 'epoch', s.epoch) end
    end
    append(out.stream, out.key, out.id, op.trace, out.payload, unpack(fields))
  end
end

local function writeSession(op, s)
  if op.state then push(s.writes, 'state', op.state) end
  if op.episode then push(s.writes, 'episode', op.episode) end
  if op.name then
    push(s.writes, 'name', op.name)
    push(s.writes, 'namedAt', now)
  end
  if op.aside then setAside(s, op.aside.state, op.aside.diverts) end
  local turnEnds = op.turn and op.act == 'finish'
  if turnEnds and op.unheard then keepNotice(op.unheard.key, redis.call('LINDEX', s.mailbox, 0), op.unheard.keepFor) end
  if turnEnds then consume(s) end
  for _, name in ipairs(op.cancel or {}) do cancelTimer(s, name) end
  for _, timer in ipairs(op.timers or {}) do setTimer(s, timer.mail, timer.at) end
  if op.handTo then changeMode(s, op.handTo) end
  if turnEnds then nextTurn(s) end
  if op.listen then listen(s, op.listen.key, op.listen.ends) end
  if op.input then post(s, op.input) end
  saveSession(s)
end

-- What the commits have to set in the group's state, to delete from it, and to set in this consumer's hand.
local notes, forgotten, nextTokens = {}, {}, {}

local function forgetSignal(op)
  if op.awaits then push(forgotten, 'await:' .. op.awaits, 'signal:' .. op.entry) end
end

-- commit returns its verdict, and whether the entry is to be finished.
local function commit(op, token)
  -- A checkpoint that is sent again finds the token that it left.
  local repeated = op.nextToken and token == op.nextToken
  if token ~= op.token and not repeated then return 'lost', false end
  local s
  if op.turn then
    s = loadSession(op.turn)
    if not s or s.turn ~= turnOf(req.stream, op.entry) then
      forgetSignal(op)
      return 'lost', true
    end
  elseif op.conversation then
    s = openSession(op.conversation)
  end
  if repeated then return 'ok', false end
  if op.unlessInput and inputWaits(s) then return 'outdated', false end
  if op.gate and not passGate(op.gate, op.entry) then return 'queued', false end

  emit(op, s)
  if s then writeSession(op, s) end
  if op.shut then shutGate(op.shut.name, op.shut.period) end
  if op.act == 'finish' then
    forgetSignal(op)
    return 'ok', true
  end

  push(notes, 'memo:' .. op.entry, op.memo)
  if op.awaits then push(notes, 'await:' .. op.awaits, op.entry) end
  if op.act == 'checkpoint' then
    push(nextTokens, op.entry, op.nextToken)
  else
    local signalled = op.wakeable and redis.call('HEXISTS', G.state, 'signal:' .. op.entry) == 1
    letGo(op.entry)
    redis.call('ZADD', G.due, signalled and now or now + (op.delay or 0), op.entry)
  end
  return 'ok', false
end

-- commitAll returns a verdict for each commit, the entries to finish, and those of them that have something on record.
local function commitAll(ops)
  local entries, verdicts, finished, noted = {}, {}, {}, {}
  for i, op in ipairs(ops) do entries[i] = op.entry end
  local tokens = callWith(entries, 'HMGET', held)
  for i, op in ipairs(ops) do
    -- One broken key must not fail the script, which would repeat the commits before it.
    local ran, verdict, done = pcall(commit, op, tokens[i])
    verdicts[i] = ran and verdict or 'Redis refused the commit: ' .. tostring(type(verdict) == 'table' and verdict.err or verdict)
    if ran and done then
      push(finished, op.entry)
      if op.noted then push(noted, op.entry) end
    end
  end
  callWith(forgotten, 'HDEL', G.state)
  callWith(notes, 'HSET', G.state)
  callWith(nextTokens, 'HSET', held)
  saveGates()
  return verdicts, finished, noted
end

-- acknowledgeAll adds to finished the entries, listed by token, that have nothing
-- to write and nothing on record. In a bulk group, that is nearly all of them.
-- It returns the token and entry of each that this consumer had lost.
local function acknowledgeAll(acks, finished)
  local refused = {}
  for token, entries in pairs(acks) do
    local tokens = callWith(entries, 'HMGET', held)
    for i, entry in ipairs(entries) do
      if tokens[i] == token then push(finished, entry) else push(refused, token .. entry) end
    end
  end
  return refused
end
