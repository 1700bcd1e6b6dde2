-- Counts a guess in every tally, or with -1 takes one back. A tally's debt is its key's time to
-- live. If one of them is full, this counts nothing, and returns the milliseconds to wait.
local count, debts, wait = tonumber(ARGV[1]), {}, 0

for i = 2, #ARGV, 3 do
  local name, burst, interval = key('guesses', ARGV[i]), ARGV[i + 1], ARGV[i + 2]
  debts[name] = math.max(0, redis.call('PTTL', name)) + count * interval
  wait = math.max(wait, debts[name] - burst * interval)
end
if count > 0 and wait > 0 then
  return wait
end
for name, debt in pairs(debts) do
  redis.call('SET', name, 1, 'PX', math.max(1, debt))
end
return 0
