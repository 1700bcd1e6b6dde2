-- Stores one request's actions if the match is still at the version that they answer.
-- Returns the match's new summary and how long the seat had thought, or nothing.
local id, version, earlier_state, token, entry, state, to_move, result, ends_decision = unpack(ARGV, 1, 9)

local match = current_match(id)
if not match or match.status ~= 'live' or match.version ~= version then
  return false
end

local seat, thought = tonumber(match.to_move), now - match.since
-- A Redis that has failed over can have reached this version by other actions.
if redis.sha1hex(match.state) ~= earlier_state then
  return false
elseif token ~= '' and redis.call('HEXISTS', key('player', match['player' .. seat]), 'token:' .. token) == 0 then
  return false
elseif match['unseen' .. seat] then
  mark_seen(match, seat)
end

local increment = ends_decision == '1' and result == '' and match.increment or 0
local changes = { state = state, events = match.events + #ARGV - 9, since = now }
changes['left' .. seat] = time_left(match, seat) + increment

redis.call('RPUSH', key('match', id, 'log'), entry)
redis.call('RPUSH', key('match', id, 'events'), unpack(ARGV, 10))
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
