-- Claims the first turn of an owner's bots, unless one is out. Returns the match, the place of its
-- list among the broker's three, and how often this turn has been sent.
-- The last arguments are the lines that have budget left.
local owner, lists = ARGV[1], { unpack(ARGV, 2, 4) }

local share = key('hosted', owner)
if has_a_turn_out(owner) then
  return false
end
local last, moved = unpack(redis.call('HMGET', share, 'task', 'moved'))
local line, first
for i = 5, #ARGV do
  local name = key('hosted', owner, ARGV[i])
  local head = redis.call('ZRANGE', name, 0, 0, 'WITHSCORES')
  if head[1] and not (first and tonumber(first[2]) <= tonumber(head[2])) then
    line, first = name, head
  end
end

-- Waiting for the budget, or for the owner's other turns, uses up no match's patience.
local is_held_back = not first and #ARGV < 6
if (is_held_back or (first and last and not is_unanswered(last))) and now - (moved or 0) >= 1000 then
  redis.call('HSET', share, 'moved', now)
  redis.call('EXPIRE', share, SHARE_LINGER)
end
if not first then
  return false
end

local match = read_match(first[1])
local rank = hosted_rank(match)
-- To the back, so that a turn that no worker can finish holds up no other.
redis.call('ZADD', line, now + rank * HEAD_START, match.id)
return { summary_reply(match), rank, send_as(share, match.id .. ' ' .. match.version, lists[rank]) }
