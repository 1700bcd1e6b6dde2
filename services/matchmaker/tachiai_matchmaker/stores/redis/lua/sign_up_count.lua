-- Counts a sign-up from an address. Past the quota, returns the seconds until the count restarts.
local name, quota, seconds = key('sign-ups', ARGV[1]), tonumber(ARGV[2]), ARGV[3]

local count = redis.call('INCR', name)
if count == 1 then
  redis.call('EXPIRE', name, seconds)
end
return count > quota and math.max(1, redis.call('TTL', name))
