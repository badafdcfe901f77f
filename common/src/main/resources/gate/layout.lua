-- The layout of a sale's gate. This text is put in front of every gate script.
--
-- GATE       hash  epoch (random, new after each loss), version (the ledger's; absent while the gate is being built),
--                  phase, starts, ends, limit, currency, shippingFee, skus (space-separated), hold, holdUntil, graceUntil,
--                  householdLimit, rules (JSON or empty), lined (the skus for which buyers wait in line),
--                  and per item price:SKU, stocked:SKU (all units ever put in), taken:SKU, queued:SKU (part of taken)
-- CLAIMS     hash  id -> "status stamp quantity claimedMs sku buyer"; the stamp is the ledger version, 0 while QUEUED;
--                  the shop's own claims (withdrawals) have an empty buyer. The status is PAID/2 if refunds have put
--                  2 of the order's units back, and PAID/RESTOCKED if they have put back all. The quantity stays as
--                  it was bought, since a retry must match it.
-- BUYERS     hash  buyer -> units that count against the limit
-- PENDING    zset  ids of QUEUED claims, by claimedMs
-- CLAIMANTS  list  everyone who ever had a claim, so that gateways can follow it by offset; it only grows, and an
--                  erased buyer is replaced in place
-- HOUSEHOLDS hash  household -> units that count against its limit; and 'first:' .. request -> the id of that request's
--                  claim (see first_field); only in a sale that has such a limit
-- TRACES     hash  id -> the traceparent of the purchase; only for pending claims whose purchase is traced
local GATE, CLAIMS, BUYERS, PENDING, CLAIMANTS, HOUSEHOLDS, TRACES = unpack(KEYS)

-- The tag that Ids.inHousehold has put into a claim's id, or false.
local function household_of(id)
  return string.byte(id, 18) == 104 and string.sub(id, 19, 32)
end

-- A buyer's household can change between a purchase and its retry, and with it the id. The part of the id after the tag
-- stays the same, and names the field of HOUSEHOLDS that holds the first id.
local function first_field(id)
  return 'first:' .. string.sub(id, 33)
end

-- The GATE hash as a table, or nil where the gate is missing or half built.
local function read_gate()
  local flat, gate = redis.call('HGETALL', GATE), {}
  for i = 1, #flat, 2 do gate[flat[i]] = flat[i + 1] end
  return gate.version and gate or nil
end

-- Nil for a missing or unreadable record.
local function parse_claim(record)
  if not record then return nil end
  local status, stamp, quantity, claimed, sku, buyer = string.match(record, '^(%S+) (%d+) (%d+) (%d+) (%S*) (.*)$')
  return status and
    { status = status, stamp = tonumber(stamp), quantity = tonumber(quantity), claimed = claimed, sku = sku, buyer = buyer }
end

-- One command for a whole batch costs far less than one each, in Redis and in its log. Lua unpacks at most 8,000 values.
local function for_all(command, key, values)
  return #values > 0 and redis.call(command, key, unpack(values)) or {}
end

local function append(list, first, second)
  list[#list + 1] = first
  list[#list + 1] = second
end

-- Units that are promised to nobody, per SKU; the sum of those that anyone may buy; and the SKUs kept for the line.
local function units_left(gate)
  local left, all, lined = {}, 0, {}
  for sku in string.gmatch(gate.lined or '', '%S+') do lined[sku] = true end
  for sku in string.gmatch(gate.skus, '%S+') do
    left[sku] = math.max(0, gate['stocked:' .. sku] - (gate['taken:' .. sku] or 0))
    if not lined[sku] then all = all + left[sku] end
  end
  return left, all, lined
end

-- Why the sale takes no claim at the caller's time, or nil.
local function window_refusal(gate, now)
  if gate.phase == 'CLOSED' or gate.phase == 'SETTLED' or now >= tonumber(gate.ends) then return 'ENDED' end
  if gate.phase == 'PAUSED' then return 'PAUSED' end
  if now < tonumber(gate.starts) then return 'NOT_STARTED' end
end

-- Holds are timed by Redis's own clock, so that the callers' clocks need not agree.
local function redis_ms()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- How long some gateway may still be answering from a notice.
local function hold_ms(gate)
  return gate.holdUntil and math.max(0, gate.holdUntil - redis_ms()) or 0
end

-- A rebuilt gate takes no new claim for GRACE_MS, so that the claims it has lost reach the ledger first.
local function in_grace(gate)
  return gate.graceUntil and tonumber(gate.graceUntil) > redis_ms()
end

-- Before its start, a sale had no claim to lose.
local function recovering(gate, now)
  return in_grace(gate) and now >= tonumber(gate.starts)
end

-- Wakes the background jobs of the seckill and order services. They also poll, so a refusal by Redis is no error.
local function signal()
  redis.pcall('PUBLISH', SIGNALS, '')
end

local function text(number)
  return string.format('%.0f', number)
end
