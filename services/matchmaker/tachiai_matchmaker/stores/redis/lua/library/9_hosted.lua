-- An owner has two shares of the hosted queue, each for one task: its bots' turns, and its checks.
-- A share's hash has its last `task`, the broker's `list` that it went to, its `place` among all
-- that ever went there, and the wall time at which it was last `seen` waiting.

local SHARE_LINGER = 86400

local function send_as(share, task, list)
  local place = redis.call('HINCRBY', key('hosted-sent'), list, 1)
  local is_again = redis.call('HGET', share, 'task') == task
  local tries = is_again and redis.call('HGET', share, 'tries') + 1 or 1
  redis.call('HSET', share, 'task', task, 'list', list, 'place', place, 'seen', real_now, 'tries', tries)
  redis.call('EXPIRE', share, SHARE_LINGER)
  return tries
end

-- Whether the share's last task is in the broker or, while `is_wanted`, may be with a worker.
-- A list is first in, first out, so its length tells which of its tasks it still holds.
local function is_in_use(share, is_wanted, lease)
  local task, list, place, seen = unpack(redis.call('HMGET', share, 'task', 'list', 'place', 'seen'))
  if not task then
    return false
  end
  local age = math.abs(real_now - seen)
  if (redis.call('HGET', key('hosted-sent'), list) or place) - place < redis.call('LLEN', list) then
    if age > lease / 4 then
      redis.call('HSET', share, 'seen', real_now)
      redis.call('EXPIRE', share, SHARE_LINGER)
    end
    return true
  end
  local may_be_lost = tonumber(seen) < held_until - HOLD -- There has been an outage since.
  return age < lease and not may_be_lost and is_wanted(task)
end

-- A turn's task is its match's id and version.
local function is_unanswered(task)
  local id, version = string.match(task, '(%S+) (%S+)')
  return redis.call('HGET', key('match', id), 'version') == version
end

local TURN_LEASE = 15000

local function has_a_turn_out(owner)
  return is_in_use(key('hosted', owner), is_unanswered, TURN_LEASE)
end
