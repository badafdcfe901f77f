-- Changes a cart if it still has the version that the caller read, so a repeated call changes nothing.
--
-- KEYS[1] the cart    KEYS[2] its requests    KEYS[3] its shard's dirty set or, for a guest, the shard's guests
-- ARGV[1] the version read, '' for no cart    ARGV[2] now in ms    ARGV[3] the owner
-- ARGV[4] CLEAN (as MySQL has it), DIRTY or GUEST    ARGV[5] the life in ms of a cart that is not dirty
-- ARGV[6] the most members that KEYS[3] may have    ARGV[7] a request's id or '', and ARGV[8] its fingerprint
-- then field-value pairs; an empty value deletes its field
-- Returns WRITTEN, CONFLICT or FULL.
local CART, REQUESTS, LIST = KEYS[1], KEYS[2], KEYS[3]
local now, owner, kind, life = tonumber(ARGV[2]), ARGV[3], ARGV[4], ARGV[5]
local REQUESTS_KEPT, REQUESTS_LIFE = 500, 25 * 3600 * 1000

if (redis.call('HGET', CART, 'version') or '') ~= ARGV[1] then return 'CONFLICT' end
if kind == 'GUEST' then redis.call('ZREMRANGEBYSCORE', LIST, 0, now) end
if kind ~= 'CLEAN' and not redis.call('ZSCORE', LIST, owner) and redis.call('ZCARD', LIST) >= tonumber(ARGV[6]) then
  return 'FULL'
end

for i = 9, #ARGV, 2 do
  if ARGV[i + 1] == '' then
    redis.call('HDEL', CART, ARGV[i])
  else
    redis.call('HSET', CART, ARGV[i], ARGV[i + 1])
  end
end

if kind == 'DIRTY' then
  redis.call('PERSIST', CART)
  redis.call('ZADD', LIST, 'NX', 0, owner)
else
  redis.call('PEXPIRE', CART, life)
  if kind == 'GUEST' then redis.call('ZADD', LIST, now + life, owner) end
end

if ARGV[7] ~= '' then
  redis.call('ZADD', REQUESTS, now, ARGV[7], now, ARGV[7] .. ARGV[8])
  redis.call('ZREMRANGEBYRANK', REQUESTS, 0, -2 * REQUESTS_KEPT - 1)
  redis.call('PEXPIRE', REQUESTS, REQUESTS_LIFE)
end
return 'WRITTEN'
