-- Starts a match for two tickets, or for one and a house bot, if they still wait.
local WAITS_KEPT = 50
local deal = cjson.decode(ARGV[1])

local tickets = {}
for _, id in ipairs({ unpack(ARGV, 2) }) do
  local ticket = read_ticket(id)
  if not ticket or ticket.status ~= 'waiting' then
    return false
  end
  tickets[#tickets + 1] = ticket
end

for _, ticket in ipairs(tickets) do
  leave_queue(ticket, 'matched')
  redis.call('HSET', key('ticket', ticket.id), 'match', deal.fields.id)
  announce(ticket.player, ticket.id)
  redis.call('LPUSH', key('waits', ticket.queue), now - ticket.joined)
  redis.call('LTRIM', key('waits', ticket.queue), 0, WAITS_KEPT - 1)
  deal.fields['unseen' .. seat_of(deal.fields, ticket.player)] = ticket.id
end
return summary_reply(start_match(deal, now + SHOW_UP_WITHIN))
