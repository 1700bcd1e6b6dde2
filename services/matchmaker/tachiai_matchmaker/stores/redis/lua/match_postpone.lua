-- Lets an unsettled match wait for so long.
redis.call('ZADD', key('unsettled'), 'XX', now + ARGV[2], ARGV[1])
