-- The matches that have been waiting to be settled for so long, the oldest first.
local waited, count = clocks_stopped and 0 or ARGV[1], ARGV[2]
return redis.call('ZRANGEBYSCORE', key('unsettled'), '-inf', now - waited, 'LIMIT', 0, count)
