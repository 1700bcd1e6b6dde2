-- Starts a practice match, unless its id is taken already.
local deal, player, quota = cjson.decode(ARGV[1]), ARGV[2], ARGV[3]

if read_match(deal.fields.id) then
  return 'repeated'
elseif is_shut_out(player) then
  return 'shut_out'
elseif has_reached(quota, player, 'matches') then
  return 'matches'
end
start_match(deal)
return 'created'
