-- A closed challenge is kept for this many seconds, if it is among its challenger's latest.
local CHALLENGE_LINGER, CLOSED_KEPT = 3600, 100
local SMALL_RULESET = 16 * 1024

local function read_challenge(id)
  return read_hash(key('challenge', id))
end

local function challenge_reply(challenge)
  return challenge and {
    challenge.offer, challenge.status, challenge.match or false, challenge.taker or false, challenge.reason or false,
    challenge.changes, challenge.seats or false, challenge.ruleset_digest or false,
  } or false
end

-- The ids of the accounts among a challenge's seats, which are JSON.
local function accounts_at(seats)
  local players = {}
  for _, seat in ipairs(cjson.decode(seats)) do
    if seat.player ~= cjson.null and seat.player.id:sub(1, #HOUSE_PREFIX) ~= HOUSE_PREFIX then
      players[#players + 1] = seat.player.id
    end
  end
  return players
end

-- Whom a challenge is listed for, and under what.
local function parties_of(challenge)
  if challenge.seats then
    return accounts_at(challenge.seats), 'tables'
  end
  return { challenge.challenger, challenge.opponent }, 'challenges'
end

local function list_challenge(challenge)
  local players, list = parties_of(challenge)
  for _, player in ipairs(players) do
    redis.call('ZADD', key('player', player, list), challenge.opened, challenge.id)
    tell(player, challenge.id)
  end
end

local function unlist_challenge(challenge)
  local players, list = parties_of(challenge)
  for _, player in ipairs(players) do
    redis.call('ZREM', key('player', player, list), challenge.id)
    tell(player, challenge.id)
  end
end

-- A player's open challenges, and then its tables.
local function challenges_of(player)
  local found = {}
  for _, list in ipairs({ 'challenges', 'tables' }) do
    for _, id in ipairs(redis.call('ZREVRANGE', key('player', player, list), 0, -1)) do
      found[#found + 1] = read_challenge(id)
    end
  end
  return found
end

local function ruleset_size(digest)
  return digest and redis.call('HSTRLEN', key('ruleset', digest), 'json') or 0
end

-- Returns the refusal, if a custom ruleset of that size does not fit beside those that others have
-- sent to the player, whose every `/v1/me` has them all. Large ones leave half for the small.
local function refuse_ruleset(player, size, quota)
  if size == 0 or quota == 0 or is_hosted(player) then
    return nil
  end
  local received = 0
  for _, challenge in ipairs(challenges_of(player)) do
    received = received + (challenge.challenger == player and 0 or ruleset_size(challenge.ruleset_digest))
  end
  if received > 0 and received + size > (size > SMALL_RULESET and quota / 2 or quota) then
    return { 'refused', 'opponent_bytes' }
  end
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

-- An accepted challenge's room goes to its match. A closed one still shows its custom ruleset.
local function free_what_it_holds(challenge)
  local left_behind = ruleset_size(challenge.ruleset_digest)
  if challenge.ruleset_digest then
    redis.call('HSET', key('ruleset', challenge.ruleset_digest), 'linger', CHALLENGE_LINGER + 60)
    drop_ruleset(challenge.ruleset_digest)
  end
  book(challenge.room, challenge.status == 'accepted' and 0 or -1, left_behind)
end

local function close_challenge(challenge, status)
  challenge.status = status
  redis.call('HSET', key('challenge', challenge.id), 'status', status)
  keep_for_a_while(challenge)
  free_what_it_holds(challenge)
  redis.call('ZREM', key('challenge-deadlines'), challenge.id)
  redis.call('ZREM', key('player', challenge.challenger, 'sent'), challenge.id)
  unlist_challenge(challenge)
  announce(challenge.id, '')
end
