-- Reads the oldest pending claims. They stay pending until a sync finds them in the ledger.
--
-- ARGV[1] the most claims to read
-- Returns for each: id, buyer, sku, quantity, claimedMs. One that cannot be read has no buyer, so the ledger rejects it.
local claims = {}
local ids = redis.call('ZRANGE', PENDING, 0, ARGV[1] - 1)
for i, record in ipairs(for_all('HMGET', CLAIMS, ids)) do
  local claim = parse_claim(record) or { buyer = '', sku = '', quantity = 0, claimed = '0' }
  local n = #claims
  claims[n + 1], claims[n + 2], claims[n + 3] = ids[i], claim.buyer, claim.sku
  claims[n + 4], claims[n + 5] = string.format('%d', claim.quantity), claim.claimed
end
return claims
