-- Gives a live match these terms, which make it unrated. Returns whether it was live.
local match = read_match(ARGV[1])
if not match or match.status ~= 'live' then
  return false
end
redis.call('HSET', match.key, 'terms', ARGV[2])
redis.call('HDEL', match.key, 'rated')
return true
