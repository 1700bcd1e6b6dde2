-- A challenge. Given a status, it is first closed with that, if it is open.
local challenge, status = read_challenge(ARGV[1]), ARGV[2]

if status and challenge and challenge.status == 'open' then
  close_challenge(challenge, status)
end
return challenge_reply(challenge)
