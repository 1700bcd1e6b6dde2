local TICKET_LIFE = 30000

local function read_ticket(id)
  return id and read_hash(key('ticket', id)) or nil
end

local function ticket_reply(ticket)
  return ticket and { ticket.entry, ticket.status, ticket.match or false } or false
end

local function renew_ticket(ticket)
  redis.call('ZADD', key('ticket-deadlines'), 'XX', now + TICKET_LIFE, ticket.id)
end

local function leave_queue(ticket, status)
  ticket.status = status
  redis.call('HSET', key('ticket', ticket.id), 'status', status)
  redis.call('ZREM', key('queue', ticket.queue), ticket.id)
  redis.call('ZREM', key('ticket-deadlines'), ticket.id)
  announce(ticket.id, '')
end

-- From here on, the same request makes a new ticket.
local function retire_ticket(id, player)
  redis.call('EXPIRE', key('ticket', id), LINGER)
  if redis.call('HGET', key('player', player), 'ticket') == id then
    redis.call('HDEL', key('player', player), 'ticket')
  end
end

local function close_ticket(ticket, status)
  leave_queue(ticket, status)
  retire_ticket(ticket.id, ticket.player)
  tell(ticket.player, ticket.id)
end

local function waiting_ticket(player)
  local ticket = read_ticket(redis.call('HGET', key('player', player), 'ticket'))
  return ticket and ticket.status == 'waiting' and ticket or nil
end

local function cancel_ticket_of(player)
  local ticket = waiting_ticket(player)
  if ticket then
    close_ticket(ticket, 'cancelled')
  end
end
