-- Reads a gate's counts at one instant.
--
-- Returns {} if the gate is missing. Otherwise phase, the number of pending claims, the oldest one's claimedMs (0 if none),
-- the hold in ms, then for each item: sku, units left, units queued.
local gate = read_gate()
if not gate then return {} end

local oldest = redis.call('ZRANGE', PENDING, 0, 0, 'WITHSCORES')[2]
local state = { gate.phase, text(redis.call('ZCARD', PENDING)), text(tonumber(oldest or 0)), text(hold_ms(gate)) }
for sku, left in pairs((units_left(gate))) do
  state[#state + 1] = sku
  state[#state + 1] = text(left)
  state[#state + 1] = gate['queued:' .. sku] or '0'
end
return state
