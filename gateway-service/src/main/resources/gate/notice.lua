-- Tells a gateway what it may answer by itself, and to whom not.
--
-- ARGV[1] now in ms, by the gateway's clock    ARGV[2] the longest life of a notice, in ms
-- ARGV[3] the epoch, and ARGV[4] the number, of the claimants that the gateway has    ARGV[5] the most to send
-- Returns {} if the gate is missing or in grace, when its claimants may be incomplete.
-- Otherwise: state, life in ms, epoch, the new number of claimants, units left, units
-- ever stocked, three values for early access, then the claimants that were missing.
-- The state is OPEN, a refusal, BEHIND while claimants remain, or DRAW once a draw or a queue has opened, whose entrants the
-- gate does not know. An open sale without rules is PLAIN: anyone may enter.
-- Until the public start of a sale with early access, the state is that for members. The three values are then for how many
-- ms the gateway may tell others NOT_STARTED, and the name and the value of the members' claim ('' = any value).
local gate = read_gate()
if not gate or recovering(gate, tonumber(ARGV[1])) then return {} end

local now, life = tonumber(ARGV[1]), tonumber(ARGV[2])
local known, all = tonumber(ARGV[4]), redis.call('LLEN', CLAIMANTS)
if gate.epoch ~= ARGV[3] or known > all then known = 0 end
local notice = { '', '', gate.epoch, '', '', '', '0', '', '' }
for i, buyer in ipairs(redis.call('LRANGE', CLAIMANTS, known, known + ARGV[5] - 1)) do notice[9 + i] = buyer end
known = known + #notice - 9

local _, left = units_left(gate)
local state = known < all and 'BEHIND' or window_refusal(gate, now) or (left == 0 and 'SOLD_OUT') or 'OPEN'
local rules = (gate.rules or '') ~= '' and cjson.decode(gate.rules)
-- Once a queue is open the others get tickets, so they are no longer refused.
local others_from = rules and rules.earlyAccess and (rules.queueOpensMs or rules.publicStartsMs)
if others_from and now < others_from and state ~= 'BEHIND' and state ~= 'PAUSED' and state ~= 'ENDED' then
  notice[7] = text(math.min(life, others_from - now))
  notice[8], notice[9] = rules.earlyAccess.requiredClaim, rules.earlyAccess.requiredValue or ''
end
if rules and rules.drawAt and now >= tonumber(gate.starts) then
  state = 'DRAW'
elseif state == 'OPEN' and not rules then
  state, life = 'PLAIN', math.min(life, gate.ends - now)
elseif state == 'NOT_STARTED' then
  -- No hold: the notice ends at the start, and a hold would end a round trip later.
  life = math.min(life, gate.starts - now)
elseif state ~= 'OPEN' and state ~= 'BEHIND' then
  if state ~= 'ENDED' then life = math.min(life, gate.ends - now) end
  -- The gate takes no new claim while this notice lives, so its list of claimants stays complete.
  redis.call('HSET', GATE, 'hold', state, 'holdUntil', text(redis_ms() + math.max(life, hold_ms(gate)) + 1))
end

local stocked = 0
for sku in string.gmatch(gate.skus, '%S+') do stocked = stocked + gate['stocked:' .. sku] end
notice[1], notice[2], notice[4], notice[5], notice[6] = state, text(life), text(known), text(left), text(stocked)
return notice
