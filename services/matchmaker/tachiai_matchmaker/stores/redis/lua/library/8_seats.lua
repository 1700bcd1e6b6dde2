-- Only a table's hash has `seats`, and `changes` counts how often they have changed. One for two has
-- `opponent` if it names an account, and `taker` once it is accepted.

local function is_table(seats)
  return #cjson.decode(seats) > 2
end

-- Returns the refusal, if an account that is new among the seats has too many offers, or is invited
-- to a ruleset that is too large for it. One's own challenges for two count as `sent` instead.
local function refuse_newcomers(id, seats, asker, size, quotas)
  local list = is_table(seats) and 'tables' or 'challenges'
  for _, player in ipairs(accounts_at(seats)) do
    if (list == 'tables' or player ~= asker) and not redis.call('ZSCORE', key('player', player, list), id) then
      if has_reached(quotas.received, player, list) then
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
  if not challenge.seats then
    challenge.taker = cjson.encode(cjson.decode(seats)[2].player)
    return redis.call('HSET', key('challenge', challenge.id), 'taker', challenge.taker)
  end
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
