-- Sets a player's standing. One who is shut out leaves its queue, challenges and matches.
-- Returns the ids of the matches.
local player, standing = unpack(ARGV)

local name, matches = key('player', player), {}
redis.call('HSET', name, 'standing', standing)
if standing ~= 'active' then
  local ticket = read_ticket(redis.call('HGET', name, 'ticket'))
  if ticket and ticket.status == 'waiting' then
    close_ticket(ticket, 'cancelled')
  end
  for _, id in ipairs(redis.call('ZRANGE', name .. ':challenges', 0, -1)) do
    local challenge = read_challenge(id)
    close_challenge(challenge, challenge.challenger == player and 'cancelled' or 'declined')
  end
  matches = redis.call('ZRANGE', name .. ':matches', 0, -1)
  for _, id in ipairs(matches) do
    local match = current_match(id)
    if match.status == 'live' then
      lose(match, match.player0 == player and 0 or 1, 'resigned')
    end
  end
end
tell(player)
return matches
