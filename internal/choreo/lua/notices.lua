-- Mail addressed to a key, for whichever sessions listen on it. A session's own
-- field says whether it still does; the set only finds it, and expires by itself.

-- Each session's copy has an id of its own, since the ids of its replies derive from that.
local function postCopy(s, stored)
  local mail = cjson.decode(stored)
  mail.id = mail.id .. '/' .. s.id
  push(s.writes, 'listen', '')
  post(s, mail)
end

local function listen(s, key, ends)
  if key == '' then return push(s.writes, 'listen', '') end
  local early = redis.call('GET', prefix .. 'notice:' .. key)
  if early then
    redis.call('DEL', prefix .. 'notice:' .. key)
    return postCopy(s, early)
  end
  local listeners = prefix .. 'listeners:' .. key
  push(s.writes, 'listen', key)
  redis.call('SADD', listeners, s.id)
  -- A little longer than asked: the timer that ends the wait may be late.
  redis.call('PEXPIRE', listeners, math.max(redis.call('PTTL', listeners), math.max(ends - now, 0) + 60000))
end

local function keepNotice(key, stored, keepFor)
  redis.call('SET', prefix .. 'notice:' .. key, stored, 'PX', keepFor)
end

local function notify(key, mail, keepFor)
  local stored, heard = cjson.encode(mail), false
  for _, id in ipairs(redis.call('SMEMBERS', prefix .. 'listeners:' .. key)) do
    local s = loadSession(id)
    if s and redis.call('HGET', s.key, 'listen') == key then
      postCopy(s, stored)
      saveSession(s)
      heard = true
    end
  end
  redis.call('DEL', prefix .. 'listeners:' .. key)
  if not heard then keepNotice(key, stored, keepFor) end
end
