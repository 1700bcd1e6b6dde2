-- Starts a tournament's match once. The mark outlasts the match, which may be settled before a
-- slow process tries again.
local deal = cjson.decode(ARGV[1])

local is_new = not read_match(deal.fields.id) and redis.call('SET', key('dealt', deal.fields.id), 1, 'NX', 'EX', 3600)
return is_new and summary_reply(start_match(deal)) or false
