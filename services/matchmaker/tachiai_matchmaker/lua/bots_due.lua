-- Claims the matches whose house bot has been woken and has not moved.
local broker_queue, count = unpack(ARGV)

-- More tasks cannot help while the workers have not taken those already sent.
local room = math.min(tonumber(count), redis.call('ZCARD', key('bot-turns')) - redis.call('LLEN', broker_queue))
local due = {}
if room > 0 then
  for i, id in ipairs(redis.call('ZRANGEBYSCORE', key('bot-turns'), '-inf', real_now, 'LIMIT', 0, room)) do
    redis.call('ZADD', key('bot-turns'), real_now + BOT_RESEND_AFTER, id)
    due[i] = summary_reply(read_match(id))
  end
end
return due
