-- Creates missing groups and trims the streams. Returns the id of the
-- installation that this Redis belongs to, and touches nothing if it is another's.

local owner = redis.call('GET', prefix .. 'installation')
if owner and owner ~= req.installation then return owner end
if not owner then redis.call('SET', prefix .. 'installation', req.installation) end

-- A new group reads its stream from the start, so books kept for a former one would wedge its lanes.
local function create(stream, group)
  local G = groupKeys(stream, group)
  for _, consumer in ipairs(redis.call('ZRANGE', G.leases, 0, -1)) do redis.call('DEL', G.held .. consumer) end
  for _, name in ipairs(redis.call('ZRANGE', G.gates, 0, -1)) do redis.call('DEL', G.gate .. name) end
  redis.call('DEL', G.state, G.due, G.gates, G.leases)
  redis.call('XGROUP', 'CREATE', G.stream, group, '0', 'MKSTREAM')
end

for stream, ours in pairs(req.streams) do
  local groups = groupsOf(prefix .. stream, ours)
  if not groups then
    local existing = groupsOf(prefix .. stream, {}) or {}
    for _, group in ipairs(ours) do
      if not existing[group] then create(stream, group) end
    end
  elseif redis.call('XLEN', prefix .. stream) > 0 then
    trim(prefix .. stream, groups)
  end
end
return req.installation
