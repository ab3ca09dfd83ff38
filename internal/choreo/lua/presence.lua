-- The register of live processes: a sorted set of their descriptions, by the end of their lease.

local register = prefix .. 'processes'
if not req.process then return redis.call('ZRANGEBYSCORE', register, '(' .. now, '+inf') end

redis.call('ZREMRANGEBYSCORE', register, '-inf', now)
redis.call('ZADD', register, now + req.lease, req.process)
-- Processes may differ in their leases, and the key must outlast the longest.
if redis.call('PTTL', register) < req.lease then redis.call('PEXPIRE', register, req.lease) end
return 0
