-- The match, and with `after` its later events. The reader's seat has now seen its cards.
local id, reader, after = unpack(ARGV)

local match = current_match(id)
if not match then
  return false
end
for seat = 0, 1 do
  if match['unseen' .. seat] and match['player' .. seat] == reader then
    mark_seen(match, seat)
    redis.call('ZADD', key('match-deadlines'), deadline_of(match), id)
  end
end
return { match_reply(match), after and redis.call('LRANGE', key('match', id, 'events'), after, -1) or {} }
