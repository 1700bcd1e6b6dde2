-- Seconds for which a closed challenge is kept.
local CHALLENGE_LINGER = 3600

local function read_challenge(id)
  return read_hash(key('challenge', id))
end

local function challenge_reply(challenge)
  return challenge and { challenge.offer, challenge.status, challenge.match or false, challenge.taker or false } or false
end

local function close_challenge(challenge, status)
  challenge.status = status
  redis.call('HSET', key('challenge', challenge.id), 'status', status)
  redis.call('EXPIRE', key('challenge', challenge.id), CHALLENGE_LINGER)
  redis.call('ZREM', key('challenge-deadlines'), challenge.id)
  redis.call('ZREM', key('player', challenge.challenger, 'sent'), challenge.id)
  for _, player in ipairs({ challenge.challenger, challenge.opponent }) do
    redis.call('ZREM', key('player', player, 'challenges'), challenge.id)
    tell(player)
  end
  announce(challenge.id)
end
