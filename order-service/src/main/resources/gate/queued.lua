-- Reads those of some claims that are still waiting for the writer.
--
-- ARGV their ids
-- Returns first 'UNSURE' if the gate is missing or in grace, and so may have lost a claim, or else ''. Then, for each
-- claim that is waiting: id, buyer, sku, quantity, claimedMs, unit price, shipping fee, currency.
local version, grace_until, fee, currency = unpack(redis.call('HMGET', GATE, 'version', 'graceUntil', 'shippingFee', 'currency'))
if not version then return { 'UNSURE' } end

local reply = { in_grace({ graceUntil = grace_until }) and 'UNSURE' or '' }
for i, record in ipairs(for_all('HMGET', CLAIMS, ARGV)) do
  local claim = record and string.sub(record, 1, 7) == 'QUEUED ' and parse_claim(record)
  if claim then
    append(reply, ARGV[i], claim.buyer)
    append(reply, claim.sku, tostring(claim.quantity))
    append(reply, claim.claimed, redis.call('HGET', GATE, 'price:' .. claim.sku))
    append(reply, fee, currency)
  end
end
return reply
