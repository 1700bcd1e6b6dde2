-- The newest matches of an index that were created before a stamp, and the last one's stamp.
local index, before, count = unpack(ARGV)

local listed = redis.call('ZREVRANGEBYSCORE', index, '(' .. before, '-inf', 'WITHSCORES', 'LIMIT', 0, count)
local summaries = {}
for i = 1, #listed, 2 do
  summaries[#summaries + 1] = summary_reply(read_match(listed[i]))
end
return { summaries, #listed == 2 * count and tonumber(listed[#listed]) }
