-- Reads one claim, if it is still waiting for the writer.
--
-- ARGV[1] its id
-- Returns {}, or buyer, sku, quantity, claimedMs, unit price, shipping fee, currency.
local claim = parse_claim(redis.call('HGET', CLAIMS, ARGV[1]))
if not claim or claim.status ~= 'QUEUED' then return {} end
local price, fee, currency = unpack(redis.call('HMGET', GATE, 'price:' .. claim.sku, 'shippingFee', 'currency'))
return { claim.buyer, claim.sku, tostring(claim.quantity), claim.claimed, price, fee, currency }
