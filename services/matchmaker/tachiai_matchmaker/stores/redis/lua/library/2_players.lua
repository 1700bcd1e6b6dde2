-- Seconds for which an idle player's hash and a closed ticket are kept.
local LINGER = 600

-- A version never falls behind the wall clock, so it still grows after the hash has expired.
local function next_version(player)
  local version = tonumber(redis.call('HGET', key('player', player), 'version')) or 0
  redis.call('HSET', key('player', player), 'version', math.max(version + 1, real_now))
end

-- A player with anything live stays in Redis, and so can play on without the database.
local function keep_while_busy(player)
  local name = key('player', player)
  local busy = redis.call('EXISTS', name .. ':matches', name .. ':challenges', name .. ':tables') > 0
  if busy or redis.call('HEXISTS', name, 'ticket') == 1 then
    redis.call('PERSIST', name)
  else
    redis.call('EXPIRE', name, LINGER)
  end
end

local function tell(player, subject)
  next_version(player)
  keep_while_busy(player)
  announce(player, subject)
end

local function is_shut_out(player)
  return (redis.call('HGET', key('player', player), 'standing') or 'active') ~= 'active'
end

-- A quota of 0 is none.
local function has_reached(quota, player, what)
  return tonumber(quota) > 0 and redis.call('ZCARD', key('player', player, what)) >= tonumber(quota)
end

local function bytes_held(player)
  local bytes = 0
  for _, id in ipairs(redis.call('ZRANGE', key('player', player, 'matches'), 0, -1)) do
    bytes = bytes + redis.call('HSTRLEN', key('match', id), 'ruleset')
  end
  for _, id in ipairs(redis.call('ZRANGE', key('player', player, 'sent'), 0, -1)) do
    bytes = bytes + redis.call('HSTRLEN', key('challenge', id), 'offer')
  end
  return bytes
end

-- Counts a custom ruleset's bytes against a player's quotas, or returns the refusal.
-- It writes, so it must be a script's last check.
local function spend_bytes(player, bytes, quotas)
  if bytes == 0 or quotas.held_bytes == 0 then
    return nil
  end
  local hourly = key('player', player, 'bytes')
  if bytes_held(player) + bytes > quotas.held_bytes then
    return { 'refused', 'ruleset_bytes' }
  elseif (tonumber(redis.call('GET', hourly)) or 0) + bytes > quotas.hourly_bytes then
    return { 'refused', 'hourly_ruleset_bytes', math.max(0, redis.call('PTTL', hourly)) }
  elseif redis.call('INCRBY', hourly, bytes) == bytes then
    redis.call('EXPIRE', hourly, 3600)
  end
end

local NO_SHOWS_ALLOWED, NO_SHOWS_REMEMBERED, COOLDOWN = 2, 3600, 180000

local function count_no_show(player)
  local name = key('player', player, 'no-shows')
  if redis.call('HINCRBY', name, 'count', 1) > NO_SHOWS_ALLOWED then
    redis.call('HSET', name, 'barred_until', now + COOLDOWN)
  end
  redis.call('EXPIRE', name, NO_SHOWS_REMEMBERED)
end

local function cooldown_left(player)
  local barred_until = redis.call('HGET', key('player', player, 'no-shows'), 'barred_until')
  return math.max(0, (tonumber(barred_until) or 0) - now)
end
