-- Removes all that Redis has of one cart.
--
-- KEYS[1] the cart    KEYS[2] its requests    KEYS[3] its shard's dirty set    ARGV[1] the owner
-- Returns the version that the cart had, or 0 if it was missing or unreadable.
local version = math.floor(tonumber(redis.pcall('HGET', KEYS[1], 'version')) or 0)
redis.call('DEL', KEYS[1], KEYS[2])
redis.call('ZREM', KEYS[3], ARGV[1])
return version
