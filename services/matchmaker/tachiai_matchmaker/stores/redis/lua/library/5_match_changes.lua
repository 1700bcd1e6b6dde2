local SHOW_UP_WITHIN, NEVER = 30000, 1e15
local BOT_RESEND_AFTER, HEAD_START = 3000, 3600000

-- A person's match goes first, and a tournament's match between bots last.
local function hosted_rank(match)
  return match.watched and 1 or match.organiser and 3 or 2
end

-- Keeps the match in the line of the hosted bot that is to move, if one is, and in no other.
local function line_up(match)
  for _, seat in ipairs(seats_of(match)) do
    if line_of(match, seat) then
      redis.call('ZREM', key('hosted', line_of(match, seat)), match.id)
    end
  end
  local line = match.to_move ~= '' and line_of(match, match.to_move)
  if line then
    redis.call('ZADD', key('hosted', line), now + hosted_rank(match) * HEAD_START, match.id)
    redis.call('SADD', key('hosted-owners'), owner_of(line))
  end
end

-- In `bot-turns`, a score in the past is a bot that is due to be woken, the lowest first. Each
-- has a head start, since service time slips back a little when the wall clock does.
local function schedule(match, bot_is_awake)
  redis.call('ZADD', PREFIX .. 'match-deadlines', deadline_of(match), match.id)
  if not seat_with(match, 'house') then
    return
  end
  line_up(match)
  if match['house' .. match.to_move] == '1' then
    local delay = bot_is_awake and BOT_RESEND_AFTER or -HEAD_START * (match.organiser and 1 or match.rated and 3 or 2)
    redis.call('ZADD', PREFIX .. 'bot-turns', now + delay, match.id)
  else
    redis.call('ZREM', PREFIX .. 'bot-turns', match.id)
  end
end

-- Only a seat that has something to do is told which match changed. `move` is the news of one.
local function announce_match(match, move)
  announce(match.id, move or '')
  for _, seat in ipairs(seats_of(match)) do
    if not match['house' .. seat] then
      local player, is_awaited = match['player' .. seat], match.to_move == seat or match.to_move == ''
      redis.call('HINCRBY', PREFIX .. 'player:' .. player, 'version', '1')
      announce(player, is_awaited and (move or match.id) or 'moved')
    end
  end
end

local function mark_seen(match, seat)
  retire_ticket(match['unseen' .. seat], match['player' .. seat])
  match['unseen' .. seat] = false
  redis.call('HDEL', match.key, 'unseen' .. seat)
end

local function finish(match, ending)
  for _, seat in ipairs(seats_of(match)) do
    ending['left' .. seat] = time_left(match, seat)
    if match['unseen' .. seat] then
      mark_seen(match, seat)
    end
  end
  ending.version, ending.to_move, ending.finished = match.version + 1, '', real_now
  update_match(match, ending)
  redis.call('ZREM', key('match-deadlines'), match.id)
  redis.call('ZREM', key('bot-turns'), match.id)
  line_up(match)
  redis.call('ZADD', key('unsettled'), now, match.id)
  announce_match(match)
end

local function lose(match, seat, reason)
  -- The game says who wins, as the match is dealt.
  local result = string.format('{"winners":%s,"reason":"%s"}', match['beaten_by' .. seat], reason)
  -- Among more than two, the winners do not tell who left. A tournament asks whether the loser had
  -- seen its hand.
  local is_named = #seats_of(match) > 2 or (match.tournament and match['unseen' .. seat])
  finish(match, { status = 'finished', result = result, absent = is_named and seat or nil })
end

local function abort(match, reason)
  finish(match, { status = 'aborted', abort_reason = reason })
end

local function end_overdue(match)
  local absent = {}
  for _, seat in ipairs(seats_of(match)) do
    local ticket = match['unseen' .. seat]
    if ticket and ticket ~= NO_TICKET then
      count_no_show(match['player' .. seat])
      absent[#absent + 1] = seat
    elseif ticket and match['unseen' .. match.to_move] then
      table.insert(absent, seat == match.to_move and 1 or #absent + 1, seat)
    end
  end
  if #absent > 0 then
    finish(match, { status = 'aborted', abort_reason = 'no_show', absent = table.concat(absent, ' ') })
  elseif match['house' .. match.to_move] then
    abort(match, 'bot_timeout')
  else
    lose(match, match.to_move, 'timeout')
  end
end

-- A hosted bot's patience starts again whenever its owner's line has moved. Returns whether it did.
local function renew_patience(match)
  local line = line_of(match, match.to_move)
  local moved = line and tonumber(redis.call('HGET', key('hosted', owner_of(line)), 'moved'))
  if moved and moved > tonumber(match.since) then
    update_match(match, { since = moved })
    redis.call('ZADD', key('match-deadlines'), deadline_of(match), match.id)
    return deadline_of(match) > now
  end
end

-- Every script reads a match through this, so none can act on one whose time is up.
local function current_match(id)
  local match = read_match(id)
  if match and match.status == 'live' and deadline_of(match) <= now and not renew_patience(match) then
    end_overdue(match)
  end
  return match
end

-- A player's matches in Redis, the latest first.
local function matches_of(player)
  local found = {}
  for _, id in ipairs(redis.call('ZREVRANGE', key('player', player, 'matches'), 0, -1)) do
    found[#found + 1] = current_match(id)
  end
  return found
end

-- A last stamp that is further ahead, in microseconds, came from a wrong clock.
local MOST_SKEW = 60000000

-- Microseconds of wall time, but never the same twice running: lists are ordered and paged by it.
local function creation_stamp()
  local last, real = tonumber(redis.call('GET', key('last-created'))) or 0, wall[1] * 1000000 + wall[2]
  local stamp = string.format('%.0f', last > real + MOST_SKEW and real or math.max(last + 1, real))
  redis.call('SET', key('last-created'), stamp)
  return stamp
end

-- `deal` is what match_format.py makes. Its room must be taken already.
local function start_match(deal, show_by)
  local match = { id = deal.fields.id, key = key('match', deal.fields.id) }
  update_match(match, deal.fields)
  update_match(match, {
    status = 'live', version = #deal.log + 1, events = #deal.events, created = creation_stamp(),
    since = now, show_by = show_by or NEVER, ruleset_digest = deal.custom and use_ruleset(deal.custom),
  })
  for _, list in ipairs({ 'events', 'log' }) do
    for _, item in ipairs(deal[list]) do
      redis.call('RPUSH', match.key .. ':' .. list, item)
    end
  end
  for _, player in ipairs(deal.leaving_queue) do
    cancel_ticket_of(player)
  end
  if match.tournament then
    redis.call('ZADD', key('tournament', match.tournament, 'matches'), match.created, match.id)
  end
  if match.organiser then
    redis.call('ZADD', key('organiser', match.organiser, 'matches'), match.created, match.id)
  end
  if match.listed_under then
    redis.call('ZADD', key('listed', match.listed_under), match.created, match.id)
  end
  local last_opponent = { ['0'] = match.player1, ['1'] = match.player0 }
  for _, seat in ipairs(seats_of(match)) do
    local player = match['player' .. seat]
    redis.call('ZADD', key('player', player, 'matches'), match.created, match.id)
    if not match['house' .. seat] then
      redis.call('HSET', key('player', player), 'last_opponent', last_opponent[seat] or '')
      tell(player, match.id)
    end
  end
  if deal.ending then
    finish(match, deal.ending)
  else
    schedule(match)
  end
  return match
end
