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

-- Tells every process to check this player's tokens again, before it hears of any later move.
local function doubt_tokens_of(player)
  redis.call('PUBLISH', PREFIX .. 'news', player)
end

local function is_shut_out(player)
  return (redis.call('HGET', key('player', player), 'standing') or 'active') ~= 'active'
end

local function is_hosted(player)
  return player:sub(1, #HOSTED_KIND) == HOSTED_KIND
end

-- A quota of 0 is none. A hosted bot has none either, or guests could fill it and keep its owner out.
local function has_reached(quota, player, what)
  return not is_hosted(player) and tonumber(quota) > 0 and redis.call('ZCARD', key('player', player, what)) >= tonumber(quota)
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
