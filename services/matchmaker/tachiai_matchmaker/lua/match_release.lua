-- Lets go of a match that is safe in SQL. After a restore, its copy here can still be live.
local match = read_match(ARGV[1])
if not match then
  return
end
if match.status == 'live' then
  abort(match, 'operator')
end

local name = key('match', match.id)
redis.call('DEL', name, name .. ':log', name .. ':events')
redis.call('ZREM', key('unsettled'), match.id)
if match.listed_under then
  redis.call('ZREM', key('listed', match.listed_under), match.id)
end
for seat = 0, 1 do
  redis.call('ZREM', key('player', match['player' .. seat], 'matches'), match.id)
  if not match['house' .. seat] then
    tell(match['player' .. seat])
  end
end
