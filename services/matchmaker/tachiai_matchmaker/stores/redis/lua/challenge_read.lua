-- A challenge. A visitor who waits in it is still there, unless it has hung up.
local challenge, reader, has_hung_up = read_challenge(ARGV[1]), ARGV[2], ARGV[3] == '1'

if challenge and waits_in(challenge, reader) then
  if has_hung_up then
    redis.call('HDEL', key('challenge', challenge.id), 'here:' .. reader)
  else
    note_present(challenge, reader)
    drop_gone(challenge, 0)
  end
end
return challenge_reply(challenge)
