-- Starts a tournament's match once. The mark outlasts the match, which may be settled before a
-- slow process tries again.
local deal = cjson.decode(ARGV[1])

local mark = key('dealt', deal.fields.id)
if read_match(deal.fields.id) or redis.call('EXISTS', mark) == 1 then
  return { 'repeated' }
end
local refusal = refuse_room(deal.fields.room)
if refusal then
  return refusal
end
redis.call('SET', mark, 1, 'EX', 3600)
book(deal.fields.room, 1, 0)
return { 'created', summary_reply(start_match(deal)) }
