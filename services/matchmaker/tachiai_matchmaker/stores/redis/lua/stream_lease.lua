-- Takes or renews one of a caller's places for streams. A dead process's places run out.
local caller, stream, seconds, quota = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])

local name = key('streams', caller)
redis.call('ZREMRANGEBYSCORE', name, '-inf', real_now)
if not redis.call('ZSCORE', name, stream) and redis.call('ZCARD', name) >= quota then
  return false
end
redis.call('ZADD', name, real_now + seconds * 1000, stream)
redis.call('EXPIRE', name, seconds)
return true
