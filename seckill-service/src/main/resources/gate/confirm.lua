-- Tells an instance what has become of claims that it has acknowledged.
--
-- ARGV their ids
-- Returns one string with a letter for each: P (pending), S (stored) or L (lost). A loss keeps the gate in grace for a
-- second more, so that no new claim takes the units before the caller has stored the old ones.
local fates, lost = {}, false
for i, record in ipairs(for_all('HMGET', CLAIMS, ARGV)) do
  if record and string.sub(record, 1, 7) ~= 'QUEUED ' then
    fates[i] = 'S'
  elseif record and redis.call('ZSCORE', PENDING, ARGV[i]) then
    fates[i] = 'P'
  else
    fates[i], lost = 'L', true
  end
end
local gate = lost and read_gate()
if gate then redis.call('HSET', GATE, 'graceUntil', text(math.max(tonumber(gate.graceUntil or 0), redis_ms() + LOST_CLAIM_GRACE_MS))) end
return { table.concat(fates) }
