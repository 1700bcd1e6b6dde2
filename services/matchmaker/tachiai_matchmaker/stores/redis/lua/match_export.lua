-- All of a match, with its log and its events.
local match = read_match(ARGV[1])
return match and {
  match_reply(match),
  redis.call('LRANGE', key('match', match.id, 'log'), 0, -1),
  redis.call('LRANGE', key('match', match.id, 'events'), 0, -1),
} or false
