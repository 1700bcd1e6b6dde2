-- Copies a player's account from SQL. What Redis holds already may be newer, so that stays.
local player, player_json, status, token_field = unpack(ARGV)

local name = key('player', player)
redis.call('HSETNX', name, 'card', player_json)
redis.call('HSETNX', name, 'standing', status)
if redis.call('EXISTS', key('revoked', token_field)) == 0 then
  redis.call('HSET', name, token_field, 1)
end
keep_while_busy(player)
return redis.call('HMGET', name, 'card', 'standing', token_field)
