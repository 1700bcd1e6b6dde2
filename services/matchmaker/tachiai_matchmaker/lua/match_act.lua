-- Stores one request's actions if the match is still at the version that they answer.
-- Returns the match's new summary and how long the seat had thought, or nothing.
local id, version, entry, state, to_move, result, ends_decision = unpack(ARGV, 1, 7)

local match = current_match(id)
if not match or match.status ~= 'live' or match.version ~= version then
  return false
end

local seat, thought = tonumber(match.to_move), now - match.since
local increment = ends_decision == '1' and result == '' and match.increment or 0
local changes = { state = state, events = match.events + #ARGV - 7, since = now }
changes['left' .. seat] = time_left(match, seat) + increment

redis.call('RPUSH', key('match', id, 'log'), entry)
redis.call('RPUSH', key('match', id, 'events'), unpack(ARGV, 8))
if result == '' then
  changes.version, changes.to_move = version + 1, to_move
  update_match(match, changes)
  schedule(match)
  announce_match(match)
else
  update_match(match, changes)
  finish(match, { status = 'finished', result = result })
end
return { summary_reply(match), thought }
