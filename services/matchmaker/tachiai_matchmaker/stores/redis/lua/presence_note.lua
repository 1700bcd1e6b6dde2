-- Notes that players of one kind were seen now, and forgets some that have not been for a while.
-- One sorted set has them by time, and the other by name.
local by_time, by_name, within = key('seen', ARGV[1]), key('online', ARGV[1]), ARGV[2]

for i = 3, #ARGV do
  if redis.call('ZADD', by_time, real_now, ARGV[i]) == 1 then
    redis.call('ZADD', by_name, 0, ARGV[i])
  end
end
local gone = redis.call('ZRANGEBYSCORE', by_time, '-inf', real_now - within, 'LIMIT', 0, 1000)
if #gone == 0 then -- These were seen while the wall clock was wrong.
  gone = redis.call('ZRANGEBYSCORE', by_time, real_now + within, '+inf', 'LIMIT', 0, 1000)
end
if #gone > 0 then
  redis.call('ZREM', by_time, unpack(gone))
  redis.call('ZREM', by_name, unpack(gone))
end
