-- A challenge that came by a play link has `link`. The visitors of a link wait in one challenge at
-- a time, which has `present_for`, and whose id is at `link:ID`. Each of them counts as there until
-- its `here:PLAYER`.

local CLOSED_LINK = 'closed'

local function is_link_closed(link)
  return link and redis.call('GET', key('link', link)) == CLOSED_LINK
end

local function waiting_at(link)
  local challenge = read_challenge(redis.call('GET', key('link', link)) or '')
  return challenge and challenge.status == 'open' and challenge or nil
end

local function waits_in(challenge, player)
  for _, party in ipairs(challenge.present_for and challenge.status == 'open' and parties_of(challenge) or {}) do
    if party == player then
      return true
    end
  end
end

-- A request that joins a challenge opens none. If it is repeated, it must still find its match.
local function note_joined(own_id, challenge)
  redis.call('SET', key('joined', own_id), challenge.id, 'EX', LINGER)
end

local function joined_as(own_id, player)
  local challenge = read_challenge(redis.call('GET', key('joined', own_id)) or '')
  local has_seat = challenge and (challenge.seats or player):find(player, 1, true)
  return has_seat and challenge.status == 'accepted' and challenge or nil
end

-- The challenge expires unless its challenger is heard of again.
local function note_present(challenge, player)
  local here_until = now + challenge.present_for
  challenge['here:' .. player] = here_until
  redis.call('HSET', key('challenge', challenge.id), 'here:' .. player, here_until)
  if player == challenge.challenger then
    redis.call('ZADD', key('challenge-deadlines'), here_until, challenge.id)
    redis.call('SET', key('link', challenge.link), challenge.id, 'EX', CHALLENGE_LINGER)
  end
end

-- Frees the seats of those who have gone or can start no match, and closes the challenge if its
-- challenger is one of them. Returns whether it changed anything.
local function drop_gone(challenge, most_matches)
  local has_changed = false
  for _, player in ipairs(challenge.present_for and parties_of(challenge) or {}) do
    if tonumber(challenge['here:' .. player] or 0) <= now or has_reached(most_matches, player, 'matches') then
      if player == challenge.challenger then
        close_challenge(challenge, 'expired')
        return true
      end
      free_seat_of(challenge, player)
      has_changed = true
    end
  end
  return has_changed
end
