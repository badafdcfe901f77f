-- Applies one page of ledger changes. Repeating or reordering pages is harmless: a claim only moves to a higher stamp,
-- and the sale only to a higher version.
--
-- ARGV[1] the gate's epoch as the caller read it, or a new one   ARGV[2] '1' if the caller found no gate
-- ARGV[3] the gate's version as the caller read it               ARGV[4] n, the number of claims, each id once
-- then n times: id, status, stamp, quantity, claimedMs, sku, buyer
-- then, on the last page only: version, time to live in ms (0 = none), and field-value pairs for GATE
-- Returns {'OK'}, or {'STALE'} if this is no longer the gate that the caller read.
local function count_for_household(id, status, units)
  local household = household_of(id)
  if not household then return end
  if units ~= 0 then redis.call('HINCRBY', HOUSEHOLDS, household, units) end
  -- Of two orders for one request, the ledger rejects the later one.
  redis.call(status == 'REJECTED' and 'HSETNX' or 'HSET', HOUSEHOLDS, first_field(id), id)
end

-- Whatever is left of an earlier gate is dropped, but for the pending claims, which are counted again.
local function start_anew()
  local ids, pages = redis.call('ZRANGE', PENDING, 0, -1), {}
  for from = 1, #ids, 1000 do
    local page = { unpack(ids, from, math.min(from + 999, #ids)) }
    pages[#pages + 1] = { ids = page, records = for_all('HMGET', CLAIMS, page) }
  end
  redis.call('UNLINK', GATE, CLAIMS, BUYERS, CLAIMANTS, HOUSEHOLDS)
  local queued, units_of = {}, {}
  for _, page in ipairs(pages) do
    local records, counts, newcomers = {}, {}, {}
    for i, record in ipairs(page.records) do
      local claim = parse_claim(record)
      if claim and claim.status == 'QUEUED' then
        append(records, page.ids[i], record)
        queued[claim.sku] = (queued[claim.sku] or 0) + claim.quantity
        count_for_household(page.ids[i], claim.status, claim.quantity)
        if claim.buyer ~= '' then
          if not units_of[claim.buyer] then newcomers[#newcomers + 1] = claim.buyer end
          units_of[claim.buyer] = (units_of[claim.buyer] or 0) + claim.quantity
          append(counts, claim.buyer, units_of[claim.buyer])
        end
      end
    end
    for_all('HSET', CLAIMS, records)
    for_all('HSET', BUYERS, counts)
    for_all('RPUSH', CLAIMANTS, newcomers)
  end
  for sku, units in pairs(queued) do redis.call('HSET', GATE, 'taken:' .. sku, units, 'queued:' .. sku, units) end
  redis.call('HSET', GATE, 'epoch', ARGV[1])
end

local epoch, version = unpack(redis.call('HMGET', GATE, 'epoch', 'version'))
version = tonumber(version or 0)
if not epoch and ARGV[2] == '1' then
  start_anew()
  version = 0
elseif epoch ~= ARGV[1] or version < tonumber(ARGV[3]) then
  return { 'STALE' }
end

local HOLDS_UNITS = { QUEUED = true, PENDING_PAYMENT = true, PAID = true, REFUNDED = true, WITHDRAWN = true }

-- An order of 3 units holds 3 as PAID, 1 as PAID/2, and none as PAID/RESTOCKED.
local function units_held(status, quantity)
  if HOLDS_UNITS[status] then return quantity end
  local restocked = string.match(status, '/(%d+)$')
  return restocked and quantity - restocked or 0
end

local changes = {}
local function change(field, units)
  changes[field] = (changes[field] or 0) + units
end

local function count_for_buyer(buyer, units)
  if redis.call('HSETNX', BUYERS, buyer, units) == 1 then
    redis.call('RPUSH', CLAIMANTS, buyer)
  else
    redis.call('HINCRBY', BUYERS, buyer, units)
  end
end

-- An erasure has given a claim to an anonymous id. Its buyer leaves the gate with their last unit. Gateways follow
-- CLAIMANTS by offset, so the anonymous id takes the buyer's place there. If it has a place already, the claim's id does.
local function hand_over(id, from, to, units)
  local had = tonumber(redis.call('HGET', BUYERS, from))
  if had and had > units then
    redis.call('HSET', BUYERS, from, had - units)
  elseif had then
    local heir, place = redis.call('HEXISTS', BUYERS, to) == 0 and to or id, redis.call('LPOS', CLAIMANTS, from)
    redis.call('HDEL', BUYERS, from)
    redis.call('HSET', BUYERS, heir, 0)
    if place then redis.call('LSET', CLAIMANTS, place, heir) end
  end
  count_for_buyer(to, units)
end

local header, ids, records = 5 + 7 * tonumber(ARGV[4]), {}, {}
for i = 5, header - 1, 7 do ids[#ids + 1] = ARGV[i] end
for n, record in ipairs(for_all('HMGET', CLAIMS, ids)) do
  local id, status, stamp, quantity, claimed, sku, buyer = unpack(ARGV, 7 * n - 2, 7 * n + 4)
  local old = parse_claim(record)
  if not old or old.stamp < tonumber(stamp) then
    local before = old and units_held(old.status, old.quantity) or 0
    local after = units_held(status, tonumber(quantity))
    -- The items differ if a key was used again, for another purchase, while the gate was out of reach.
    if old then change('taken:' .. old.sku, -before) end
    if old and old.status == 'QUEUED' then change('queued:' .. old.sku, -before) end
    change('taken:' .. sku, after)
    count_for_household(id, status, after - before)
    if old and buyer ~= '' and old.buyer ~= buyer then hand_over(id, old.buyer, buyer, before) end
    if buyer ~= '' and (not old or after ~= before) then count_for_buyer(buyer, after - before) end
    append(records, id, status .. ' ' .. stamp .. ' ' .. quantity .. ' ' .. claimed .. ' ' .. sku .. ' ' .. buyer)
  end
end
for_all('HSET', CLAIMS, records)
for_all('ZREM', PENDING, ids)
if redis.call('EXISTS', TRACES) == 1 then for_all('HDEL', TRACES, ids) end
for field, units in pairs(changes) do
  if units ~= 0 then redis.call('HINCRBY', GATE, field, units) end
end

if ARGV[header] and tonumber(ARGV[header]) > version then
  redis.call('HSET', GATE, 'version', ARGV[header], unpack(ARGV, header + 2))
  if ARGV[header + 1] ~= '0' then
    local at = redis_ms() + ARGV[header + 1]
    for _, key in ipairs(KEYS) do redis.call('PEXPIREAT', key, text(at)) end
  elseif version == 0 then
    redis.call('HSET', GATE, 'graceUntil', text(redis_ms() + GRACE_MS))
  end
  signal()
end
return { 'OK' }
