-- Closes a challenge with that status, if it is open. Returns it as it then is.
local challenge, status, reason = read_challenge(ARGV[1]), ARGV[2], ARGV[3]

if challenge and challenge.status == 'open' then
  if reason ~= '' then
    challenge.reason = reason
    redis.call('HSET', key('challenge', challenge.id), 'reason', reason)
  end
  close_challenge(challenge, status)
end
return challenge_reply(challenge)
