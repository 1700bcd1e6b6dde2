-- What is stored on somebody's behalf: the quota of bytes, and custom rulesets.
-- A match or an open challenge holds room for all that it can grow to, so no move is ever refused.
-- When it goes it frees the room, and spends what it leaves behind. That is forgiven at the rate
-- of one quota a day. A room is `Room` as JSON, or false for what counts against nobody.

local DAY = 86400000

local function held_and_spent(holder)
  local held, spent, at = unpack(redis.call('HMGET', key('stored', holder.who), 'held', 'spent', 'at'))
  local forgiven = math.floor(math.max(0, now - (tonumber(at) or now)) * holder.most / DAY)
  return tonumber(held) or 0, math.max(0, (tonumber(spent) or 0) - forgiven)
end

-- Returns the refusal, if the room does not fit its holders' quotas.
local function refuse_room(room)
  room = room and cjson.decode(room)
  for number, holder in ipairs(room and room.holders or {}) do
    local held, spent = held_and_spent(holder)
    local over = held + spent + room.size - holder.most
    if over > 0 then
      local wait = held == 0 and math.ceil(over * DAY / holder.most) or 0
      return { 'refused', number == 1 and 'account_bytes' or 'address_bytes', wait }
    elseif number == 1 and held == 0 and room.is_built_in then
      return nil -- Whatever its neighbours have used, an account can play one match.
    end
  end
end

-- Takes the room, with a sign of 1, or frees it, with -1. Nobody owes more than a day's quota.
local function book(room, sign, left_behind)
  room = room and cjson.decode(room)
  for _, holder in ipairs(room and room.holders or {}) do
    local name, held, spent = key('stored', holder.who), held_and_spent(holder)
    held, spent = held + sign * room.size, math.min(spent + left_behind, holder.most)
    redis.call('HSET', name, 'held', held, 'spent', spent, 'at', now)
    if held > 0 then
      redis.call('PERSIST', name)
    else
      redis.call('PEXPIRE', name, math.ceil(spent * DAY / holder.most))
    end
  end
end

-- Counts one more match or open challenge that uses a custom ruleset. Returns its digest.
local function use_ruleset(source)
  local digest = redis.sha1hex(source)
  local name = key('ruleset', digest)
  if redis.call('HEXISTS', name, 'json') == 0 then
    redis.call('HSET', name, 'json', source)
  end
  redis.call('HINCRBY', name, 'users', 1)
  redis.call('PERSIST', name)
  return digest
end

-- With its last user it goes, or after `linger` seconds if a closed challenge may still show it.
local function drop_ruleset(digest)
  local name = key('ruleset', digest)
  if redis.call('HINCRBY', name, 'users', -1) <= 0 then
    redis.call('EXPIRE', name, redis.call('HGET', name, 'linger') or 0)
  end
end
