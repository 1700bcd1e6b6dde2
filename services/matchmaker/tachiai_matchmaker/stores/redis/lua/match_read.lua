-- A match, and a range of its events. The reader's seat has now seen its cards.
local id, first, last, reader = unpack(ARGV)

local match = current_match(id)
if not match then
  return false
end
local seat = seat_of(match, reader)
if seat and match['unseen' .. seat] then
  mark_seen(match, seat)
  redis.call('ZADD', key('match-deadlines'), deadline_of(match), id)
  if match.tournament then
    tell(reader, 'moved') -- Its `/v1/me` no longer has a time to show up by.
  end
end
return { match_reply(match), redis.call('LRANGE', match.key .. ':events', first, last) }
