-- Removes carts from the dirty set once MySQL has them. A cart that has changed since stays, and is due at once.
--
-- KEYS[1] a shard's dirty set, then the carts
-- ARGV[1] the life of a clean cart in ms, then for each cart: its owner, the version that MySQL has
-- Returns {}.
for i = 2, #KEYS do
  local owner, stored = ARGV[2 * i - 2], tonumber(ARGV[2 * i - 1])
  if (tonumber(redis.pcall('HGET', KEYS[i], 'version')) or 0) <= stored then
    redis.call('ZREM', KEYS[1], owner)
    redis.call('PEXPIRE', KEYS[i], ARGV[1])
  else
    redis.call('ZADD', KEYS[1], 'XX', 0, owner)
  end
end
return {}
