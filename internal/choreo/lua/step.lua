-- One round of a consumer: commit what is ready, keep the lease, take more.
-- Running it again with the same request changes nothing twice.

local groups = groupsOf(G.stream, req.groups)
if not groups then return redis.error_reply('NOGROUP a group of ' .. req.stream .. ' is missing') end
if req.vigil and not redis.call('ZSCORE', G.leases, req.consumer) then return redis.error_reply('GONE the consumer has no lease') end

local acks = req.acks or {}
local handled = settleBatches(req.batches or {}, acks, groups)
local verdicts, finished, noted = commitAll(req.ops or {})
local refused = acknowledgeAll(acks, finished)
finish(finished, noted)
handled = handled + #finished
if handled > 0 then redis.call('HINCRBY', G.state, 'handled', handled) end
deleteFinished(G.stream, groups, req.group, finished)

local lost, taken, more = {}, {}, false
if req.leave then
  enterStrayBatches()
  dismiss(req.consumer)
elseif req.beat then
  lost = heartbeat(req.running or {})
end
if req.passOver then passOver(groups) end
local last = groups[req.group].last
if req.want > 0 then
  local read
  taken, read, more = fetch()
  last = read or last
end
local tip = req.tip and (#taken > 0 or req.batch) and redis.call('XREVRANGE', G.stream, '+', '-', 'COUNT', 1)[1]
return { verdicts, taken, lost, last, more and 0 or untilDue(), refused, tip and tip[1] or '' }
