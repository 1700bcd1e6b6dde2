-- A ticket. Its owner's asking keeps it alive, or cancels it.
local id, reader, intent = unpack(ARGV)

local ticket = read_ticket(id)
if ticket and ticket.player == reader and ticket.status == 'waiting' then
  if intent == 'cancel' then
    close_ticket(ticket, 'cancelled')
  else
    renew_ticket(ticket)
  end
end
return ticket_reply(ticket)
