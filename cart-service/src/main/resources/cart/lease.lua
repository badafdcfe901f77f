-- Takes dirty carts that are due, and hides them from other instances for a while. They stay dirty.
--
-- KEYS[1] a shard's dirty set    ARGV[1] now in ms    ARGV[2] when they are due again    ARGV[3] the most to take
-- Returns their owners.
local owners = redis.call('ZRANGEBYSCORE', KEYS[1], 0, ARGV[1], 'LIMIT', 0, ARGV[3])
for _, owner in ipairs(owners) do redis.call('ZADD', KEYS[1], ARGV[2], owner) end
return owners
