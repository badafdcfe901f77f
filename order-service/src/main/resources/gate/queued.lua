-- Reads one claim, if it is still waiting for the writer.
--
-- ARGV[1] its id
-- Returns buyer, sku, quantity, claimedMs, unit price, shipping fee, currency. Otherwise {}, or {'UNSURE'} if the gate is
-- missing or in grace, and so may have lost the claim.
local claim = parse_claim(redis.call('HGET', CLAIMS, ARGV[1]))
local version, grace_until = unpack(redis.call('HMGET', GATE, 'version', 'graceUntil'))
if not version or not claim then return (not version or in_grace({ graceUntil = grace_until })) and { 'UNSURE' } or {} end
if claim.status ~= 'QUEUED' then return {} end
local price, fee, currency = unpack(redis.call('HMGET', GATE, 'price:' .. claim.sku, 'shippingFee', 'currency'))
return { claim.buyer, claim.sku, tostring(claim.quantity), claim.claimed, price, fee, currency }
