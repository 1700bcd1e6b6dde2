-- Keeps what a hosted bot printed in the decision at that version. With an error, it also resigns.
-- Returns whether the match was waiting for that decision.
local id, seat, version, output, failure, fault, most = unpack(ARGV)
local ENTRY_BYTES, LAST_WORDS = 100, 8192

local match = current_match(id)
if not match or match.version ~= version or match.to_move ~= seat then
  return false
end
local name, field = match.key .. ':output', seat .. ':' .. version
local earlier = redis.call('HSTRLEN', name, field)
local used = (redis.call('HGET', name, seat .. ':used') or 0) - (earlier > 0 and earlier + ENTRY_BYTES or 0)
-- The decision that fails keeps some output even in a full log, since that explains the error.
local kept = output:sub(1, math.max(failure ~= '' and LAST_WORDS or 0, most - used - ENTRY_BYTES))
if kept ~= '' then
  redis.call('HSET', name, field, kept, seat .. ':used', used + #kept + ENTRY_BYTES)
elseif earlier > 0 then
  redis.call('HDEL', name, field)
  redis.call('HSET', name, seat .. ':used', used)
end
if kept ~= output then
  redis.call('HSETNX', name, seat .. ':cut', 1)
end
if failure ~= '' then
  redis.call('HSET', name, seat .. ':error', failure)
  update_match(match, { fault = fault })
  lose(match, seat, 'resigned')
end
return true
