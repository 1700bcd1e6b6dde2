-- Starts an open challenge's match. `taker` is the accepting player's card.
local id, player, taker, deal, quota = unpack(ARGV)

local challenge = read_challenge(id)
if not challenge or challenge.status ~= 'open' then
  return { 'closed' }
elseif is_shut_out(player) then
  return { 'shut_out' }
elseif has_reached(quota, player, 'matches') then
  return { 'matches' }
end

local match = start_match(cjson.decode(deal))
redis.call('HSET', key('challenge', id), 'match', match.id, 'taker', taker)
close_challenge(challenge, 'accepted')
return { 'created', summary_reply(match) }
