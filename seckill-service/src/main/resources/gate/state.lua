-- Reads a gate's counts at one instant.
--
-- Returns {} if the gate is missing. Otherwise phase, the number of pending claims, the oldest one's claimedMs (0 if none),
-- the hold in ms, version, '1' if in grace, '1' if its keys agree with each other, then for each item: sku, units left, units queued.
local gate = read_gate()
if not gate then return {} end

local oldest = redis.call('ZRANGE', PENDING, 0, 0, 'WITHSCORES')[2]
local pending, buyers = redis.call('ZCARD', PENDING), redis.call('HLEN', BUYERS)
local whole = buyers == redis.call('LLEN', CLAIMANTS) and buyers <= redis.call('HLEN', CLAIMS)
local state = { gate.phase, text(pending), text(tonumber(oldest or 0)), text(hold_ms(gate)), gate.version, '', '' }
for sku, left in pairs((units_left(gate))) do
  state[#state + 1] = sku
  state[#state + 1] = text(left)
  state[#state + 1] = gate['queued:' .. sku] or '0'
  whole = whole and (pending > 0 or state[#state] == '0')
end
state[6], state[7] = in_grace(gate) and '1' or '0', whole and '1' or '0'
return state
