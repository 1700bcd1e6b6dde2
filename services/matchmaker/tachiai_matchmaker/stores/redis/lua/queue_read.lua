-- Service time, and a stretch of a queue in order of rating: from a rank, or around a ticket.
local queue, count, from = key('queue', ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])

from = from or math.max(0, (redis.call('ZRANK', queue, ARGV[3]) or 0) - math.floor(count / 2))
local tickets = {}
for i, id in ipairs(redis.call('ZRANGE', queue, from, from + count - 1)) do
  tickets[i] = redis.call('HMGET', key('ticket', id), 'entry', 'joined')
end
return { now, tickets }
