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

-- pendingAmong gives a test of whether a group has an entry pending, to be put so many times.
local function pendingAmong(stream, name, group, times)
  if group.pending > times then
    return function(entry) return #redis.call('XPENDING', stream, name, entry, entry, 1) > 0 end
  end
  local pending = {}
  if group.pending > 0 then
    for _, found in ipairs(redis.call('XPENDING', stream, name, '-', '+', group.pending)) do pending[found[1]] = true end
  end
  return function(entry) return pending[entry] end
end

-- deleteFinished deletes those of one group's finished entries that no other
-- group still needs. Going entry by entry, a stuck head pins only itself.
local function deleteFinished(stream, groups, by, entries)
  for name, group in pairs(groups) do
    if name ~= by and #entries > 0 then
      local unwanted, pending = {}, pendingAmong(stream, name, group, #entries)
      local lastTime, lastSerial = split(group.last)
      for _, entry in ipairs(entries) do
        local time, serial = split(entry)
        local read = time == lastTime and serial <= lastSerial or tonumber(time) < tonumber(lastTime)
        if read and not pending(entry) then unwanted[#unwanted + 1] = entry end
      end
      entries = unwanted
    end
  end
  callWith(entries, 'XDEL', stream)
end

-- oldestNeeded is the entry below which every one of some groups has finished all.
local function oldestNeeded(stream, groups)
  local floor
  for name, group in pairs(groups) do
    local time, serial = split(group.last)
    local needed = group.pending > 0 and redis.call('XPENDING', stream, name)[2] or time .. '-' .. (serial + 1)
    if not floor or older(needed, floor) then floor = needed end
  end
  return floor
end

-- Commits delete entries as they finish. This catches those that were passed over, and
-- those that somebody else's group was the last to finish, or was destroyed before finishing.
local function trim(stream, groups)
  redis.call('XTRIM', stream, 'MINID', oldestNeeded(stream, groups))
end

-- A batch is pending under a reader's name that tells its consumer and the token of its run.
local function readerOf(consumer, token) return 'flowai:' .. consumer .. ':' .. token end
local function batchOf(reader) return string.match(reader, '^flowai:(%w+):(%w+)$') end
