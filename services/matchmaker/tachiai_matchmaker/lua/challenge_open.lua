-- Opens a challenge, unless its id is taken. A rematch that came to nothing may be offered again.
local id, challenger, opponent, offer, life, is_rematch, match_quota, sent_quota, open_quota = unpack(ARGV)

local earlier = read_challenge(id)
if earlier and (is_rematch ~= '1' or earlier.status == 'open' or earlier.status == 'accepted') then
  return { 'repeated', challenge_reply(earlier) }
end
opponent = opponent ~= '' and opponent or nil
if is_shut_out(challenger) then
  return { 'shut_out' }
elseif has_reached(match_quota, challenger, 'matches') then
  return { 'matches' }
elseif has_reached(sent_quota, challenger, 'sent') then
  return { 'challenges' }
elseif opponent and has_reached(open_quota, opponent, 'challenges') then
  return { 'opponent_challenges' }
end

local name = key('challenge', id)
redis.call('DEL', name)
redis.call('HSET', name, 'id', id, 'challenger', challenger, 'offer', offer, 'status', 'open')
if opponent then
  redis.call('HSET', name, 'opponent', opponent)
end
redis.call('ZADD', key('challenge-deadlines'), now + life, id)
redis.call('ZADD', key('player', challenger, 'sent'), real_now, id)
for _, player in ipairs({ challenger, opponent }) do
  redis.call('ZADD', key('player', player, 'challenges'), real_now, id)
  tell(player)
end
return { 'created', challenge_reply(read_challenge(id)) }
