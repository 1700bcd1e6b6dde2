-- Marks tokens rather than deleting them: a request that read SQL earlier must not bring one back.
local player = ARGV[1]

for i = 2, #ARGV do
  redis.call('HSET', key('player', player), ARGV[i], 'revoked')
end
keep_while_busy(player)
