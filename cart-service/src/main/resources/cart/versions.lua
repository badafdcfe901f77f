-- Reads the versions of several carts of one shard.
--
-- KEYS the carts
-- Returns for each its version, or '0' if it is not in Redis.
local versions = {}
for i, key in ipairs(KEYS) do versions[i] = redis.call('HGET', key, 'version') or '0' end
return versions
