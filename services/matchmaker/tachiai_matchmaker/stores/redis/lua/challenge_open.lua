-- Opens a challenge, unless its id is taken. A rematch may be offered again once the last offer
-- has come to nothing, or its match is over. A link's visitor may get the one in which others wait.
local id, challenger, seats, offer, life, is_rematch, custom = unpack(ARGV)
local quotas, room = cjson.decode(ARGV[8]), ARGV[9] ~= '' and ARGV[9]
local link, present_for = ARGV[10] ~= '' and ARGV[10], ARGV[11] ~= '' and ARGV[11]

local earlier = read_challenge(id) or (link and joined_as(id, challenger))
local waiting = link and is_rematch ~= '1' and waiting_at(link)
local played = earlier and earlier.match and current_match(earlier.match)
if earlier and (is_rematch ~= '1' or earlier.status == 'open' or (played and played.status == 'live')) then
  return { 'repeated', challenge_reply(earlier) }
elseif is_shut_out(challenger) then
  return { 'refused', 'shut_out' }
elseif is_link_closed(link) then
  return { 'refused', 'link_closed' }
elseif has_reached(quotas.matches, challenger, 'matches') then
  return { 'refused', 'matches' }
elseif waiting and waits_in(waiting, challenger) then
  note_present(waiting, challenger)
  note_joined(id, waiting)
  return { 'found', challenge_reply(waiting) }
elseif waiting and present_for then
  return { 'found', challenge_reply(waiting) }
elseif has_reached(quotas.sent, challenger, 'sent') then
  return { 'refused', 'challenges' }
end
local refusal = refuse_newcomers(id, seats, challenger, #custom, quotas) or refuse_room(room)
if refusal then
  return refusal
end

local name = key('challenge', id)
redis.call('DEL', name)
redis.call('HSET', name, 'id', id, 'challenger', challenger, 'offer', offer, 'status', 'open',
  'opened', real_now, 'changes', earlier and earlier.changes + 2 or 0)
if is_table(seats) then
  redis.call('HSET', name, 'seats', seats)
elseif accounts_at(seats)[2] then
  redis.call('HSET', name, 'opponent', accounts_at(seats)[2])
end
if custom ~= '' then
  redis.call('HSET', name, 'ruleset_digest', use_ruleset(custom))
end
if link then
  redis.call('HSET', name, 'link', link)
end
if present_for then
  redis.call('HSET', name, 'present_for', present_for)
end
if room then
  redis.call('HSET', name, 'room', room)
  book(room, 1, 0)
end
redis.call('ZADD', key('challenge-deadlines'), now + life, id)
redis.call('ZADD', key('player', challenger, 'sent'), real_now, id)
local challenge = read_challenge(id)
if present_for then
  note_present(challenge, challenger)
end
list_challenge(challenge)
return { 'created', challenge_reply(challenge) }
