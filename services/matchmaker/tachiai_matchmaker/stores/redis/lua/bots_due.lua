-- The matches whose house bot is due to be woken. The other arguments are the broker's lists.
local room = redis.call('ZCARD', key('bot-turns'))

-- More tasks cannot help while the workers have not taken those already sent.
for i = 2, #ARGV do
  room = room - redis.call('LLEN', ARGV[i])
end
local due = {}
if room > 0 then
  for i, id in ipairs(redis.call('ZRANGEBYSCORE', key('bot-turns'), '-inf', now, 'LIMIT', 0, ARGV[1])) do
    due[i] = summary_reply(read_match(id))
  end
end
return due
