#!lua
-- Asks whether a gate could take a claim. The first line makes Redis refuse the script wherever it would refuse a
-- write: when it is out of memory, cannot write to its disk, or has become a replica.
--
-- KEYS as in layout.lua
-- Returns 1 if the gate is there and built.
return redis.call('HEXISTS', KEYS[1], 'version')
