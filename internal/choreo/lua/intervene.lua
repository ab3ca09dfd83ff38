-- Acts from outside any lane, once for each req.once: posts mail to a session or
-- under a key, takes a session over, or puts entries on a stream.

local function takeOver(s, mail)
  -- The entry that loses the turn must not sit out a wait at the head of its lane.
  local stream, entry = holderOf(s)
  for _, route in pairs(ROUTES) do
    if route.stream == stream then redis.call('ZADD', groupKeys(stream, route.group).due, 'XX', now, entry) end
  end
  -- A change of mode that is under way is overruled. Any other mail keeps its place.
  local first = redis.call('LINDEX', s.mailbox, 0)
  if first and cjson.decode(first).mode then redis.call('LPOP', s.mailbox) end
  s.epoch = s.epoch + 1
  if s.diverted and mail.mode == 'human' then setAside(s, '') end
  changeMode(s, mail)
  nextTurn(s)
end

local marker = prefix .. 'once:' .. req.once
if redis.call('EXISTS', marker) == 1 then return 'ok' end

if req.notify then
  notify(req.notify, req.mail, req.keepFor)
elseif req.replies then
  for _, reply in ipairs(req.replies) do
    local s, e = openSession(reply.conversation), reply.entry
    s.seq = s.seq + 1
    if s.new then s.ttl = req.briefly end
    saveSession(s)
    append(e.stream, e.key, e.id, e.trace, e.payload, 'seq', s.seq)
  end
elseif req.entry then
  local e = req.entry
  if req.conversation then
    local s = openSession(req.conversation)
    s.seq = s.seq + 1
    req.fields = { 'seq', s.seq }
    saveSession(s)
  end
  append(e.stream, e.key, e.id, e.trace, e.payload, unpack(req.fields or {}))
else
  local s
  if req.conversation then s = openSession(req.conversation) else s = loadSession(req.session) end
  if not s then return 'no session' end
  if req.onlyFrom and s.mode ~= req.onlyFrom then return 'ok' end
  if req.reclaim and s.mode == req.mail.mode then req.mail.mode, req.mail.class = nil, 'event' end
  if req.mail.mode then takeOver(s, req.mail) else post(s, req.mail) end
  saveSession(s)
end
redis.call('SET', marker, 1, 'PX', req.onceFor)
return 'ok'
