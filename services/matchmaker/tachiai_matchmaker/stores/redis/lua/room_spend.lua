-- Spends so many bytes for a room's holders, if the room fits.
local refusal = refuse_room(ARGV[1])
if refusal then
  return refusal
end
book(ARGV[1], 0, tonumber(ARGV[2]))
return { 'spent' }
