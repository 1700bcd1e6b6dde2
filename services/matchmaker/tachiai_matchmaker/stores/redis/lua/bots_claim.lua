-- Of the matches in an index, claims those whose house bot may be woken now: so many at a time.
-- Returns them, and in how many a house bot is to move.
local index, room = ARGV[1], tonumber(ARGV[2])

local turns = redis.call('ZINTER', 2, key('bot-turns'), index, 'WEIGHTS', 1, 0, 'WITHSCORES')
for i = 2, #turns, 2 do
  room = room - (tonumber(turns[i]) > now and 1 or 0)
end
local claimed = {}
for i = 1, math.min(#turns, 2 * room), 2 do
  if tonumber(turns[i + 1]) <= now then
    redis.call('ZADD', key('bot-turns'), now + BOT_RESEND_AFTER, turns[i])
    claimed[#claimed + 1] = summary_reply(read_match(turns[i]))
  end
end
return { claimed, #turns / 2 }
