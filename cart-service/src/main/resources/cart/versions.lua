-- Reads the versions of several carts of one shard.
--
-- KEYS the carts
-- Returns for each its version, or 0 if it is not in Redis or is unreadable.
local versions = {}
for i, key in ipairs(KEYS) do versions[i] = math.floor(tonumber(redis.pcall('HGET', key, 'version')) or 0) end
return versions
