-- Opens a challenge, unless its id is taken. A rematch may be offered again once the last offer
-- has come to nothing, or its match is over.
local id, challenger, opponent, offer, life, is_rematch, custom = unpack(ARGV)
local quotas, seats, room = cjson.decode(ARGV[8]), ARGV[9] ~= '' and ARGV[9], ARGV[10] ~= '' and ARGV[10]

local earlier = read_challenge(id)
local played = earlier and earlier.match and current_match(earlier.match)
if earlier and (is_rematch ~= '1' or earlier.status == 'open' or (played and played.status == 'live')) then
  return { 'repeated', challenge_reply(earlier) }
end
opponent = opponent ~= '' and opponent or nil
if is_shut_out(challenger) then
  return { 'refused', 'shut_out' }
elseif has_reached(quotas.matches, challenger, 'matches') then
  return { 'refused', 'matches' }
elseif has_reached(quotas.sent, challenger, 'sent') then
  return { 'refused', 'challenges' }
elseif opponent and has_reached(quotas.received, opponent, 'challenges') then
  return { 'refused', 'opponent_challenges' }
end
local refusal = seats and refuse_newcomers(id, seats, challenger, #custom, quotas)
  or opponent and refuse_ruleset(opponent, #custom, quotas.received_bytes)
  or refuse_room(room)
if refusal then
  return refusal
end

local name = key('challenge', id)
redis.call('DEL', name)
redis.call('HSET', name, 'id', id, 'challenger', challenger, 'offer', offer, 'status', 'open',
  'opened', real_now, 'changes', earlier and earlier.changes + 2 or 0)
if opponent then
  redis.call('HSET', name, 'opponent', opponent)
elseif seats then
  redis.call('HSET', name, 'seats', seats)
end
if custom ~= '' then
  redis.call('HSET', name, 'ruleset_digest', use_ruleset(custom))
end
if room then
  redis.call('HSET', name, 'room', room)
  book(room, 1, 0)
end
redis.call('ZADD', key('challenge-deadlines'), now + life, id)
redis.call('ZADD', key('player', challenger, 'sent'), real_now, id)
local challenge = read_challenge(id)
list_challenge(challenge)
return { 'created', challenge_reply(challenge) }
