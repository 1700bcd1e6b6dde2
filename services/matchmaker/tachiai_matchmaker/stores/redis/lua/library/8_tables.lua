-- A table is a challenge with `seats`. `changes` counts how often they have changed.

-- Returns the refusal, if an account that is new at the table has too many, or is invited to a
-- ruleset that is too large for it.
local function refuse_newcomers(id, seats, asker, size, quotas)
  for _, player in ipairs(accounts_at(seats)) do
    if not redis.call('ZSCORE', key('player', player, 'tables'), id) then
      if has_reached(quotas.received, player, 'tables') then
        return { 'refused', player == asker and 'tables' or 'opponent_challenges' }
      end
      local refusal = player ~= asker and refuse_ruleset(player, size, quotas.received_bytes)
      if refusal then
        return refusal
      end
    end
  end
end

local function reseat(challenge, seats)
  unlist_challenge(challenge)
  challenge.seats, challenge.changes = seats, tostring(challenge.changes + 1)
  redis.call('HSET', key('challenge', challenge.id), 'seats', seats, 'changes', challenge.changes)
  list_challenge(challenge)
  announce(challenge.id, '')
end

local function free_seat_of(challenge, player)
  local seats = cjson.decode(challenge.seats)
  for number, seat in ipairs(seats) do
    if seat.player ~= cjson.null and seat.player.id == player then
      seats[number] = { player = cjson.null, accepted = false, invited = false }
    end
  end
  reseat(challenge, cjson.encode(seats))
end
