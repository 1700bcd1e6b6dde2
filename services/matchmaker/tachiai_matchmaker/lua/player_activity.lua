-- A player's version, ticket, challenges and matches. Asking keeps the ticket alive.
local player = ARGV[1]

local name = key('player', player)
if redis.call('HEXISTS', name, 'version') == 0 then
  next_version(player)
  keep_while_busy(player)
end

local ticket = read_ticket(redis.call('HGET', name, 'ticket'))
if ticket and ticket.status == 'waiting' then
  renew_ticket(ticket)
else
  ticket = nil
end

local challenges, matches = {}, {}
for i, id in ipairs(redis.call('ZREVRANGE', name .. ':challenges', 0, -1)) do
  challenges[i] = challenge_reply(read_challenge(id))
end
for _, id in ipairs(redis.call('ZREVRANGE', name .. ':matches', 0, -1)) do
  local match = current_match(id)
  if match.status == 'live' then
    matches[#matches + 1] = summary_reply(match)
  end
end
return { tonumber(redis.call('HGET', name, 'version')), ticket_reply(ticket), challenges, matches }
