-- A closed challenge is kept for this many seconds, if it is among its challenger's latest.
local CHALLENGE_LINGER, CLOSED_KEPT = 3600, 100

local function read_challenge(id)
  return read_hash(key('challenge', id))
end

local function challenge_reply(challenge)
  return challenge and { challenge.offer, challenge.status, challenge.match or false, challenge.taker or false } or false
end

local function keep_for_a_while(challenge)
  local closed = key('player', challenge.challenger, 'closed')
  redis.call('EXPIRE', key('challenge', challenge.id), CHALLENGE_LINGER)
  if redis.call('LPUSH', closed, challenge.id) > CLOSED_KEPT then
    local oldest = key('challenge', redis.call('RPOP', closed))
    if oldest ~= key('challenge', challenge.id) and redis.call('HGET', oldest, 'status') ~= 'open' then
      redis.call('DEL', oldest)
    end
  end
  redis.call('EXPIRE', closed, CHALLENGE_LINGER)
end

local function close_challenge(challenge, status)
  challenge.status = status
  redis.call('HSET', key('challenge', challenge.id), 'status', status)
  keep_for_a_while(challenge)
  redis.call('ZREM', key('challenge-deadlines'), challenge.id)
  redis.call('ZREM', key('player', challenge.challenger, 'sent'), challenge.id)
  for _, player in ipairs({ challenge.challenger, challenge.opponent }) do
    redis.call('ZREM', key('player', player, 'challenges'), challenge.id)
    tell(player)
  end
  announce(challenge.id)
end
