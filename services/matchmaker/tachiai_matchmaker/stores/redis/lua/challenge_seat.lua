-- Gives an open challenge new seats, unless it has changed. With a deal, it also starts its match.
local id, changes, seats, asker, deal = unpack(ARGV)
local quotas, alias = cjson.decode(ARGV[6]), ARGV[7]

local challenge = read_challenge(id)
if not challenge or challenge.status ~= 'open' or challenge.changes ~= changes then
  return { 'overtaken' }
elseif is_shut_out(asker) then
  return { 'refused', 'shut_out' }
elseif is_link_closed(challenge.link) then
  close_challenge(challenge, 'cancelled')
  return { 'refused', 'link_closed' }
elseif drop_gone(challenge, quotas.matches) then
  return { 'overtaken' }
elseif not challenge.seats and has_reached(quotas.matches, asker, 'matches') then
  return { 'refused', 'matches' }
end
local refusal = refuse_newcomers(id, seats, asker, ruleset_size(challenge.ruleset_digest), quotas)
if refusal then
  return refusal
end
for _, player in ipairs(deal ~= '' and accounts_at(seats) or {}) do
  if has_reached(quotas.matches, player, 'matches') then
    return { 'refused', player == asker and 'matches' or 'opponent_matches' }
  end
end

reseat(challenge, seats)
if waits_in(challenge, asker) then
  note_present(challenge, asker)
end
if alias ~= '' then
  note_joined(alias, challenge)
end
if deal == '' then
  return { 'changed', challenge_reply(challenge) }
end
deal = cjson.decode(deal)
deal.fields.room = challenge.room
local match = start_match(deal)
challenge.match = match.id
redis.call('HSET', key('challenge', id), 'match', match.id)
close_challenge(challenge, 'accepted')
return { 'changed', challenge_reply(challenge), summary_reply(match) }
