-- Each script gets the declarations of this library that it uses. Times are in milliseconds.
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

-- Each tick writes the format, which data of format 1 lacks. An empty Redis suits any format.
local last_tick = redis.call('HMGET', PREFIX .. 'time', 'now', 'ticked_at', 'held_until', 'format')
if last_tick[2] and last_tick[4] ~= FORMAT then
  return redis.error_reply('FORMAT ' .. (last_tick[4] or '1'))
end

local ticked_at, held_until = tonumber(last_tick[2]) or real_now, tonumber(last_tick[3]) or 0
local counted = tonumber(last_tick[1]) or 0
local since_tick = ticked_at < held_until and 0 or math.max(0, real_now - ticked_at)
local now = counted + math.min(since_tick, COAST)
local clocks_stopped = ticked_at < held_until or since_tick > LONGEST_STEP

-- Service time stands still for so long after an outage.
local HOLD = 10000

-- Wakes whoever waits on that id. The subject says what changed, or is empty.
local function announce(id, subject)
  redis.call('PUBLISH', PREFIX .. 'news:' .. id, subject)
end
