-- Cancels the challenge in which a link's visitors wait. SQL says that the link is closed, and this
-- marks it too, for requests that read it just before and for rematches that are on offer.
local waiting = waiting_at(ARGV[1])
if waiting then
  close_challenge(waiting, 'cancelled')
end
redis.call('SET', key('link', ARGV[1]), CLOSED_LINK, 'EX', CHALLENGE_LINGER)
