-- Opens a gate that no sale stands behind, for a warm-up. All of its keys exist from the start and expire, so that a
-- crash leaves nothing behind.
--
-- ARGV[1] starts, in ms    ARGV[2] units    ARGV[3] how many claims are queued already    ARGV[4] the sale's id
-- Returns {}.
local queued = tonumber(ARGV[3])
redis.call('HSET', GATE, 'epoch', 'scratch', 'version', 1, 'phase', 'ACTIVE', 'limit', 1, 'starts', ARGV[1],
  'ends', text(ARGV[1] + 60000), 'currency', 'XXX', 'shippingFee', 0, 'skus', ARGV[4], 'price:' .. ARGV[4], 100,
  'stocked:' .. ARGV[4], ARGV[2] + queued, 'taken:' .. ARGV[4], queued, 'queued:' .. ARGV[4], queued)
for i = 1, queued do
  local id, buyer = ARGV[4] .. '-' .. string.sub(redis.sha1hex(i), 1, 32), ARGV[4] .. '-queued-' .. i
  redis.call('HSET', BUYERS, buyer, 1)
  redis.call('RPUSH', CLAIMANTS, buyer)
  redis.call('HSET', CLAIMS, id, 'QUEUED 0 1 ' .. ARGV[1] .. ' ' .. ARGV[4] .. ' ' .. buyer)
  redis.call('ZADD', PENDING, ARGV[1], id)
end
for _, key in ipairs(KEYS) do redis.call('PEXPIRE', key, 120000) end
return {}
