-- Adds what one gateway has granted to the buckets that all share. A bucket's key holds the time, in microseconds by
-- Redis's clock, at which it is full again, and expires then.
--
-- KEYS the buckets, each once    ARGV for each, the cost of the granted requests in microseconds
-- Returns for each its debt in microseconds.
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]
local debts = redis.call('MGET', unpack(KEYS))
for i, key in ipairs(KEYS) do
  debts[i] = math.max(0, (debts[i] or 0) - now) + ARGV[i]
  redis.call('SET', key, now + debts[i], 'PX', math.ceil(debts[i] / 1000))
end
return debts
