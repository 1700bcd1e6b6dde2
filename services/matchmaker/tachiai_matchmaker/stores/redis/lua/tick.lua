-- Advances service time and ends what is overdue. Returns whether more is overdue.
local BATCH = 200

if real_now - ticked_at > LONGEST_STEP then
  -- Nobody was serving. Count none of that, and give the clients time to come back.
  held_until = real_now + HOLD
else
  now = counted + since_tick
  -- The wall clock may have been set back, or be another machine's. That lengthens no hold.
  held_until = math.min(held_until, real_now + math.min(HOLD, held_until - ticked_at))
end
redis.call('HSET', key('time'), 'now', now, 'ticked_at', real_now, 'held_until', held_until, 'format', FORMAT)

-- An outage loses house bots' tasks. While service time is held, they fall due again by the wall clock.
if clocks_stopped and real_now > ticked_at then
  for _, id in ipairs(redis.call('ZRANGEBYSCORE', key('bot-turns'), counted + 1, '+inf')) do
    redis.call('ZINCRBY', key('bot-turns'), -math.min(real_now - ticked_at, BOT_RESEND_AFTER), id)
  end
end

local more = false

local function each_overdue(deadlines, read, expire)
  local ids = redis.call('ZRANGEBYSCORE', key(deadlines), '-inf', now, 'LIMIT', 0, BATCH)
  more = more or #ids == BATCH
  for _, id in ipairs(ids) do
    local found = read(id)
    if not found then
      redis.call('ZREM', key(deadlines), id)
    elseif expire then
      expire(found, 'expired')
    end
  end
end

each_overdue('match-deadlines', current_match)
each_overdue('ticket-deadlines', read_ticket, close_ticket)
each_overdue('challenge-deadlines', read_challenge, close_challenge)
return more
