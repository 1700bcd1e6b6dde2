-- A player's version, ticket, challenges and matches. Asking may keep the ticket alive.
local player, renew = unpack(ARGV)

local name = key('player', player)
if redis.call('HEXISTS', name, 'version') == 0 then
  next_version(player)
  keep_while_busy(player)
end

local ticket = waiting_ticket(player)
if ticket and renew == '1' then
  renew_ticket(ticket)
end

local challenges, matches = {}, {}
for i, challenge in ipairs(challenges_of(player)) do
  challenges[i] = challenge_reply(challenge)
end
for _, match in ipairs(matches_of(player)) do
  if match.status == 'live' then
    matches[#matches + 1] = summary_reply(match)
  end
end
return { tonumber(redis.call('HGET', name, 'version')), ticket_reply(ticket), challenges, matches }
