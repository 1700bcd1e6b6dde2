-- Queues a player, unless it holds a ticket already or this request has been made before.
local id, player, queue, rating, entry, request, quota = unpack(ARGV)

local request_key = request ~= '' and key('ticket-request', request)
local ticket = request_key and read_ticket(redis.call('GET', request_key))
if ticket then
  renew_ticket(ticket)
  return { 'repeated', ticket_reply(ticket) }
end

local outcome = 'held'
ticket = read_ticket(redis.call('HGET', key('player', player), 'ticket'))
if not ticket then
  if is_shut_out(player) then
    return { 'refused', 'shut_out' }
  elseif cooldown_left(player) > 0 then
    return { 'refused', 'cooldown', cooldown_left(player) }
  elseif has_reached(quota, player, 'matches') then
    return { 'refused', 'matches' }
  end
  redis.call('HSET', key('ticket', id), 'id', id, 'player', player, 'queue', queue,
    'entry', entry, 'status', 'waiting', 'joined', now)
  redis.call('ZADD', key('queue', queue), rating, id)
  redis.call('ZADD', key('ticket-deadlines'), now + TICKET_LIFE, id)
  redis.call('HSET', key('player', player), 'ticket', id)
  tell(player, id)
  outcome, ticket = 'created', read_ticket(id)
elseif cjson.decode(ticket.entry).wish ~= cjson.decode(entry).wish then
  return { 'other_ticket', ticket_reply(ticket) }
end

renew_ticket(ticket)
if request_key then
  redis.call('SET', request_key, ticket.id, 'EX', LINGER)
end
return { outcome, ticket_reply(ticket) }
