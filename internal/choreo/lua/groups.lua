-- What a stream's groups have finished, which is all that may be deleted.

-- split gives the time and serial of an entry's id. The in-memory stand-in for Redis writes 0-0 as 0.
local function split(entry)
  local time, serial = string.match(entry, '^(%d+)%-?(%d*)$')
  return time, tonumber(serial) or 0
end

local function older(a, b)
  local aTime, aSerial = split(a)
  local bTime, bSerial = split(b)
  if aTime ~= bTime then return tonumber(aTime) < tonumber(bTime) end
  return aSerial < bSerial
end

-- groupsOf describes a stream's groups by name, ours and anybody else's. It
-- returns nil if one of ours is missing: that one has finished nothing.
local function groupsOf(stream, ours)
  if redis.call('EXISTS', stream) == 0 then return nil end
  local groups = {}
  for _, info in ipairs(redis.call('XINFO', 'GROUPS', stream)) do
    groups[valueOf(info, 'name')] = { last = valueOf(info, 'last-delivered-id'), pending = valueOf(info, 'pending') }
  end
  for _, name in ipairs(ours) do
    if not groups[name] then return nil end
  end
  return groups
end

-- deleteFinished deletes those of one group's finished entries that no other
-- group still needs. Going entry by entry, a stuck head pins only itself.
local function deleteFinished(stream, groups, by, entries)
  groups[by] = nil
  local unwanted = {}
  for _, entry in ipairs(entries) do
    local wanted = false
    for name, group in pairs(groups) do
      wanted = wanted or older(group.last, entry)
        or group.pending > 0 and #redis.call('XPENDING', stream, name, entry, entry, 1) > 0
    end
    if not wanted then unwanted[#unwanted + 1] = entry end
  end
  callWith(unwanted, 'XDEL', stream)
end
