-- A match's hash has a field for each seat: player0 and player1, left0 and left1, and so on.
-- `unseen0` is there, holding the ticket's id, until that seat of a queued match has fetched it.

local SHOW_UP_WITHIN, BOT_RESEND_AFTER = 30000, 3000

local function read_match(id)
  return read_hash(key('match', id))
end

local function update_match(match, changes)
  local flat = {}
  for field, value in pairs(changes) do
    match[field] = value
    flat[#flat + 1], flat[#flat + 2] = field, value
  end
  redis.call('HSET', key('match', match.id), unpack(flat))
end

local function time_left(match, seat)
  local running = match.status == 'live' and tonumber(match.to_move) == seat
  return math.max(0, match['left' .. seat] - (running and math.max(0, now - match.since) or 0))
end

local function summary_reply(match)
  return {
    match.terms, match.status, tonumber(match.version), tonumber(match.to_move) or false,
    time_left(match, 0), time_left(match, 1), match.created, tonumber(match.finished) or false,
    match.result or false, match.abort_reason or false,
  }
end

local function match_reply(match)
  return { summary_reply(match), match.ruleset, match.state, tonumber(match.events) }
end

local function deadline_of(match)
  local flag_falls = match.since + match['left' .. match.to_move]
  if match.unseen0 or match.unseen1 then
    return math.min(flag_falls, tonumber(match.show_by))
  end
  return flag_falls
end

local function schedule(match)
  redis.call('ZADD', key('match-deadlines'), deadline_of(match), match.id)
  if match['house' .. match.to_move] then
    redis.call('ZADD', key('bot-turns'), real_now + BOT_RESEND_AFTER, match.id)
  elseif match.house0 or match.house1 then
    redis.call('ZREM', key('bot-turns'), match.id)
  end
end

local function announce_match(match)
  for seat = 0, 1 do
    if not match['house' .. seat] then
      next_version(match['player' .. seat])
    end
  end
  announce(match.id, match.player0, match.player1)
end

local function mark_seen(match, seat)
  retire_ticket(match['unseen' .. seat], match['player' .. seat])
  match['unseen' .. seat] = nil
  redis.call('HDEL', key('match', match.id), 'unseen' .. seat)
end

local function finish(match, ending)
  ending.left0, ending.left1 = time_left(match, 0), time_left(match, 1)
  ending.version, ending.to_move, ending.finished = match.version + 1, '', real_now
  update_match(match, ending)
  for seat = 0, 1 do
    if match['unseen' .. seat] then
      mark_seen(match, seat)
    end
  end
  redis.call('ZREM', key('match-deadlines'), match.id)
  redis.call('ZREM', key('bot-turns'), match.id)
  redis.call('ZADD', key('unsettled'), real_now, match.id)
  announce_match(match)
end

local function lose(match, seat, reason)
  local result = string.format('{"winners":[%d],"reason":"%s"}', 1 - seat, reason)
  finish(match, { status = 'finished', result = result })
end

local function abort(match, reason)
  finish(match, { status = 'aborted', abort_reason = reason })
end

-- Every script reads a match through this, so none can act on one whose time is up.
local function current_match(id)
  local match = read_match(id)
  if not match or match.status ~= 'live' or deadline_of(match) > now then
    return match
  end
  if match.unseen0 or match.unseen1 then
    for seat = 0, 1 do
      if match['unseen' .. seat] then
        count_no_show(match['player' .. seat])
      end
    end
    abort(match, 'no_show')
  elseif match['house' .. match.to_move] then
    abort(match, 'bot_timeout')
  else
    lose(match, tonumber(match.to_move), 'timeout')
  end
  return match
end

-- Microseconds of wall time, but never the same twice: lists are ordered and paged by it.
local function creation_stamp()
  local last = tonumber(redis.call('GET', key('last-created'))) or 0
  local stamp = string.format('%.0f', math.max(last + 1, wall[1] * 1000000 + wall[2]))
  redis.call('SET', key('last-created'), stamp)
  return stamp
end

-- `deal` is what dealing.py makes: the hash's first fields, and the first events.
local function start_match(deal)
  local match = { id = deal.fields.id }
  update_match(match, deal.fields)
  update_match(match, {
    status = 'live', version = 1, events = #deal.events, created = creation_stamp(),
    since = now, show_by = now + SHOW_UP_WITHIN,
  })
  for _, event in ipairs(deal.events) do
    redis.call('RPUSH', key('match', match.id, 'events'), event)
  end
  if match.listed_under then
    redis.call('ZADD', key('listed', match.listed_under), match.created, match.id)
  end
  for seat = 0, 1 do
    local player = match['player' .. seat]
    redis.call('ZADD', key('player', player, 'matches'), match.created, match.id)
    if not match['house' .. seat] then
      redis.call('HSET', key('player', player), 'last_opponent', match['player' .. 1 - seat])
      tell(player)
    end
  end
  schedule(match)
  return match
end
