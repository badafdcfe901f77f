-- Reads several carts of one shard.
--
-- KEYS the carts
-- Returns for each the list of its fields and values.
local carts = {}
for i, key in ipairs(KEYS) do carts[i] = redis.call('HGETALL', key) end
return carts
