-- A match's hash has a field for each seat: player0 and player1, left0 and left1, and so on.
-- `unseen0` is there until that seat has fetched the match, if its player may be away. It holds
-- the ticket's id, or NO_TICKET.

local NO_TICKET = '-'

-- Any other field is read when it is first used. A missing one is false.
local ON_DEMAND = {
  __index = function(match, field)
    local value = redis.call('HGET', match.key, field)
    match[field] = value
    return value
  end,
}

-- Seats are text, like `to_move`: Lua is slow at writing a number.
local TWO_SEATS = { '0', '1' }

local function seats_of(match)
  return match.seats == '2' and TWO_SEATS or { unpack({ '0', '1', '2', '3' }, 1, tonumber(match.seats)) }
end

-- Reads what every action needs, which leaves out the state: it can be large.
local function read_match(id)
  local name = PREFIX .. 'match:' .. id
  local f = redis.call('HMGET', name, 'status', 'version', 'to_move', 'since', 'seats', 'digest',
    'player0', 'player1', 'left0', 'left1', 'house0', 'house1', 'unseen0', 'unseen1')
  return f[1] and setmetatable({
    id = id, key = name, status = f[1], version = f[2], to_move = f[3], since = f[4], seats = f[5],
    digest = f[6], player0 = f[7], player1 = f[8], left0 = f[9], left1 = f[10],
    house0 = f[11], house1 = f[12], unseen0 = f[13], unseen1 = f[14],
  }, ON_DEMAND) or nil
end

local function update_match(match, changes)
  local flat = {}
  for field, value in pairs(changes) do
    match[field] = value
    flat[#flat + 1], flat[#flat + 2] = field, value
  end
  redis.call('HSET', match.key, unpack(flat))
end

-- The first seat that has this field or, given a value, has that value in it.
local function seat_with(match, field, value)
  for _, seat in ipairs(seats_of(match)) do
    local found = match[field .. seat]
    if found and found == (value or found) then
      return seat
    end
  end
end

local function seat_of(match, player)
  return seat_with(match, 'player', player)
end

-- `house0` is there if the server plays that seat. It holds 1 for a house bot, and for a hosted bot
-- the line in which its turns wait: `OWNER:own` or `OWNER:guests`.
local function line_of(match, seat)
  local line = match['house' .. seat]
  return line ~= '1' and line
end

local function owner_of(line)
  return string.match(line, '[^:]+')
end

-- A house bot's clock never runs: its turn is spent in the server's own queue and workers.
local function time_left(match, seat)
  local left = tonumber(match['left' .. seat])
  return match.to_move == seat and not match['house' .. seat] and math.max(0, left - math.max(0, now - match.since)) or left
end

local function summary_reply(match)
  return { now, clocks_stopped, redis.call('HMGET', match.key, unpack(SUMMARY_FIELDS)) }
end

local function match_reply(match)
  return { summary_reply(match), redis.call('HMGET', match.key, unpack(MATCH_FIELDS)) }
end

-- However short the clock, a house bot has this long for a turn before the match is aborted.
-- The bots of an organiser's ten tournaments share one turn at the workers, and may wait for all ten.
local HOUSE_PATIENCE, TOURNAMENTS_EACH = 120000, 10

local function deadline_of(match)
  local allowed = tonumber(match['left' .. match.to_move])
  if match['house' .. match.to_move] then
    allowed = math.max(allowed, HOUSE_PATIENCE * (match.organiser and TOURNAMENTS_EACH or 1))
  end
  local flag_falls = match.since + allowed
  if not seat_with(match, 'unseen') then
    return flag_falls
  end
  local grace = match['unseen' .. match.to_move] and match.show_within
  return math.min(flag_falls, grace and match.since + grace or tonumber(match.show_by))
end
