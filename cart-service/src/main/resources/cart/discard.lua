-- Deletes a cart that the caller could not read, unless another instance has replaced it since.
--
-- KEYS[1] the cart    ARGV[1] the version that the caller saw, '' for none
-- Returns 1 if it deleted the cart.
local version = redis.pcall('HGET', KEYS[1], 'version')
local notAHash = type(version) == 'table'
return (notAHash or (version or '') == ARGV[1]) and redis.call('DEL', KEYS[1]) or 0
