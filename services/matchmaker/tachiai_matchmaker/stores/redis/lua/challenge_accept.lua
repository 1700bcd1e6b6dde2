-- Starts an open challenge's match. `taker` is the accepting player, as JSON.
local id, player, taker, deal, quota = unpack(ARGV)

local challenge = read_challenge(id)
if not challenge or challenge.status ~= 'open' then
  return { 'closed' }
elseif is_shut_out(player) then
  return { 'refused', 'shut_out' }
end

deal = cjson.decode(deal)
local is_house_bot = deal.fields['house' .. seat_of(deal.fields, player)]
if not is_house_bot and has_reached(quota, player, 'matches') then
  return { 'refused', 'matches' }
elseif has_reached(quota, challenge.challenger, 'matches') then
  return { 'refused', is_house_bot and 'matches' or 'opponent_matches' }
end

redis.call('HSET', key('challenge', id), 'taker', taker)
return { 'created', start_match_of(challenge, deal) }
