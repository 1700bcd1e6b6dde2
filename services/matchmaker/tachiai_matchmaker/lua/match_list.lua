-- The newest matches of an index that were created before a stamp.
local index, before, count = unpack(ARGV)

local summaries = {}
for i, id in ipairs(redis.call('ZREVRANGEBYSCORE', index, '(' .. before, '-inf', 'LIMIT', 0, count)) do
  summaries[i] = summary_reply(read_match(id))
end
return summaries
