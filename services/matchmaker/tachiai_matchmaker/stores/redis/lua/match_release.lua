-- Lets go of a match that is safe in SQL, where it takes so many bytes, or that is to be dealt again.
-- After a restore, its copy here can still be live.
local match, archived, is_dealt_again = read_match(ARGV[1]), tonumber(ARGV[2]), ARGV[3]
if not match then
  return
end
if match.status == 'live' then
  abort(match, 'operator')
end

if match.listed_under then
  redis.call('ZREM', key('listed', match.listed_under), match.id)
end
if match.tournament then
  redis.call('ZREM', key('tournament', match.tournament, 'matches'), match.id)
end
if match.organiser then
  redis.call('ZREM', key('organiser', match.organiser, 'matches'), match.id)
end
if match.ruleset_digest then
  drop_ruleset(match.ruleset_digest)
end
book(match.room, -1, archived)
for _, seat in ipairs(seats_of(match)) do
  redis.call('ZREM', key('player', match['player' .. seat], 'matches'), match.id)
  if match['house' .. seat] ~= '1' then
    tell(match['player' .. seat], 'settled')
  end
end
redis.call('ZREM', key('unsettled'), match.id)
if is_dealt_again then
  redis.call('DEL', key('dealt', match.id))
end
redis.call('UNLINK', match.key, match.key .. ':log', match.key .. ':events', match.key .. ':output')
