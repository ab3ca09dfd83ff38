-- A ledger is a hash of what each budget has spent or set aside, and of the holds that are not settled.

local ledger, field = prefix .. 'ledger:' .. req.ledger, 'hold:' .. req.id
local stored = redis.call('HGET', ledger, field)

local function add(budgets, amount)
  for _, budget in ipairs(budgets) do redis.call('HINCRBY', ledger, 'spent:' .. budget.name, string.format('%d', amount)) end
end

if req.record then
  if not stored then return '' end
  local hold, e = cjson.decode(stored), req.record
  add(hold.budgets, req.amount - hold.amount)
  redis.call('HDEL', ledger, field)
  if e.stream ~= '' then append(e.stream, e.key, e.id, e.trace, e.payload) end
elseif not stored then
  for _, budget in ipairs(req.budgets) do
    if tonumber(redis.call('HGET', ledger, 'spent:' .. budget.name) or '0') + req.amount > budget.limit then return budget.name end
  end
  add(req.budgets, req.amount)
  redis.call('HSET', ledger, field, cjson.encode({ amount = req.amount, budgets = req.budgets }))
  redis.call('PEXPIRE', ledger, req.keepFor)
end
return ''
