-- Resigns that seat or, with none, aborts. Returns whether the match was live.
local id, seat = ARGV[1], tonumber(ARGV[2])

local match = current_match(id)
if not match or match.status ~= 'live' then
  return false
elseif seat then
  lose(match, seat, 'resigned')
else
  abort(match, 'operator')
end
return true
