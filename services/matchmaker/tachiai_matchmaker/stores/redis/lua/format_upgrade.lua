-- Brings the data from format 1 to this one. It is one script, so it happens whole or not at all.
local stored = redis.call('HMGET', key('time'), 'ticked_at', 'format')
if not stored[1] or stored[2] == FORMAT then
  return
elseif stored[2] then
  return redis.error_reply('FORMAT ' .. stored[2])
end

local function keys_like(...)
  return ipairs(redis.call('KEYS', key(...)))
end

local function size_of(name)
  local size = 0
  for _, list in ipairs({ name .. ':log', name .. ':events' }) do
    for first = 0, redis.call('LLEN', list) - 1, 500 do
      for _, item in ipairs(redis.call('LRANGE', list, first, first + 499)) do
        size = size + #item
      end
    end
  end
  return size
end

-- Format 1 had a custom ruleset in each match, and again in its state. Returns the state without it.
local function move_ruleset_out(name, state)
  local ruleset = redis.call('HGET', name, 'ruleset')
  if ruleset:sub(1, 1) ~= '{' then
    return state
  end
  redis.call('HSET', name, 'ruleset_digest', use_ruleset(ruleset))
  redis.call('HDEL', name, 'ruleset')
  local first, last = state:find(ruleset, 1, true)
  return first and state:sub(1, first - 1) .. 'null' .. state:sub(last + 1) or state
end

-- Format 1 could leave these fields out of a match for two, and its digest could be missing or stale.
for _, index in ipairs({ 'match-deadlines', 'unsettled' }) do
  for _, id in ipairs(redis.call('ZRANGE', key(index), 0, -1)) do
    local name = key('match', id)
    local state = redis.call('HGET', name, 'state')
    if state then
      state = move_ruleset_out(name, state)
      redis.call('HSET', name, 'state', state, 'digest', redis.sha1hex(state), 'size', size_of(name))
      redis.call('HSETNX', name, 'seats', '2')
      redis.call('HSETNX', name, 'beaten_by0', '[1]')
      redis.call('HSETNX', name, 'beaten_by1', '[0]')
    end
  end
end

-- It scored these by wall time. All are due now.
for _, index in ipairs({ key('bot-turns'), key('unsettled') }) do
  redis.call('ZUNIONSTORE', index, 1, index, 'WEIGHTS', 0)
end

for _, name in keys_like('challenge', '*') do
  redis.call('HSETNX', name, 'changes', '0')
end

-- Its indexes could still list a match that was settled, or a table that had closed.
for _, index in keys_like('*', 'matches') do
  for _, id in ipairs(redis.call('ZRANGE', index, 0, -1)) do
    if redis.call('EXISTS', key('match', id)) == 0 then
      redis.call('ZREM', index, id)
    end
  end
end
for _, index in keys_like('player', '*', 'tables') do
  for _, id in ipairs(redis.call('ZRANGE', index, 0, -1)) do
    if redis.call('HGET', key('challenge', id), 'status') ~= 'open' then
      redis.call('ZREM', index, id)
    end
  end
end

redis.call('HDEL', key('time'), 'unrelayed_until')
redis.call('HSET', key('time'), 'format', FORMAT)
