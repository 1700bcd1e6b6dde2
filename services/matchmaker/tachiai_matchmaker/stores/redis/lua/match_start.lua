-- Starts a practice match, unless its id is taken already.
local deal, player, quotas = cjson.decode(ARGV[1]), ARGV[2], cjson.decode(ARGV[3])

if read_match(deal.fields.id) then
  return { 'repeated' }
elseif is_shut_out(player) then
  return { 'refused', 'shut_out' }
elseif has_reached(quotas.matches, player, 'matches') then
  return { 'refused', 'matches' }
end
local refusal = refuse_room(deal.fields.room)
if refusal then
  return refusal
end
book(deal.fields.room, 1, 0)
start_match(deal)
return { 'created' }
