-- A request that ends the match, with the result as its last argument.
local result = table.remove(ARGV)
local match, reply = store_actions()
if not match then
  return false
end
finish(match, { status = 'finished', result = result })
return reply
