-- Resigns that seat or, with none, aborts for that reason. Returns whether the match was live.
local id, seat, reason = unpack(ARGV)

local match = current_match(id)
if not match or match.status ~= 'live' then
  return false
elseif seat ~= '' then
  lose(match, seat, reason)
else
  abort(match, reason)
end
return true
