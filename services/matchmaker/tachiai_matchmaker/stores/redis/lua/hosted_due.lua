-- The owners whose bots have turns waiting, and none out.
local due = {}
for _, owner in ipairs(redis.call('SMEMBERS', key('hosted-owners'))) do
  if redis.call('EXISTS', key('hosted', owner, 'own'), key('hosted', owner, 'guests')) == 0 then
    redis.call('SREM', key('hosted-owners'), owner)
  elseif not has_a_turn_out(owner) then
    due[#due + 1] = owner
  end
end
return due
