-- The library's files stand, in order, before every script. Times are in milliseconds.
-- Lua does not roll back, so a script checks all that it can before its first write.

local function key(...)
  return PREFIX .. table.concat({ ... }, ':')
end

local function read_hash(name)
  local flat, fields = redis.call('HGETALL', name), {}
  for i = 1, #flat, 2 do
    fields[flat[i]] = flat[i + 1]
  end
  return #flat > 0 and fields or nil
end

local wall = redis.call('TIME')
local real_now = wall[1] * 1000 + math.floor(wall[2] / 1000)

-- Between two ticks service time runs on by itself, but no further than this.
local COAST = 300

local time = redis.call('HMGET', key('time'), 'now', 'ticked_at', 'held_until')
local ticked_at, held_until = tonumber(time[2]) or real_now, tonumber(time[3]) or 0
local counted, since_tick = tonumber(time[1]) or 0, math.max(0, real_now - ticked_at)
if ticked_at < held_until then
  since_tick = 0
end
local now = counted + math.min(since_tick, COAST)

-- Wakes whoever waits on these ids.
local function announce(...)
  redis.call('PUBLISH', key('news'), table.concat({ ... }, ' '))
end
