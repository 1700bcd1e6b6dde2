-- What is stored on somebody's behalf: the quota of bytes, and custom rulesets.
-- A match or an open challenge holds room for all that it can grow to, so no move is ever refused.
-- When it goes it frees the room, and spends what it leaves behind. That is forgiven at the rate
-- of one quota a day. A bill is `Bill` as JSON, or false for what nobody pays for.

local DAY = 86400000

local function held_and_spent(payer)
  local held, spent, at = unpack(redis.call('HMGET', key('stored', payer.who), 'held', 'spent', 'at'))
  local forgiven = math.floor(math.max(0, now - (tonumber(at) or now)) * payer.most / DAY)
  return tonumber(held) or 0, math.max(0, (tonumber(spent) or 0) - forgiven)
end

-- Returns the refusal, if the bill does not fit its payers' quotas.
local function refuse_bill(bill)
  bill = bill and cjson.decode(bill)
  for number, payer in ipairs(bill and bill.payers or {}) do
    local held, spent = held_and_spent(payer)
    local over = held + spent + bill.room - payer.most - bill.overdraft
    if number == 1 and bill.overdraft > 0 then
      if held == 0 then
        return nil
      end
    elseif over > 0 then
      local wait = held == 0 and math.ceil(over * DAY / payer.most) or 0
      return { 'refused', number == 1 and 'account_bytes' or 'address_bytes', wait }
    end
  end
end

-- Takes the bill's room, with a sign of 1, or frees it, with -1.
local function book(bill, sign, left_behind)
  bill = bill and cjson.decode(bill)
  for _, payer in ipairs(bill and bill.payers or {}) do
    local name, held, spent = key('stored', payer.who), held_and_spent(payer)
    held, spent = held + sign * bill.room, spent + (bill.overdraft > 0 and 0 or left_behind)
    redis.call('HSET', name, 'held', held, 'spent', spent, 'at', now)
    if held > 0 then
      redis.call('PERSIST', name)
    else
      redis.call('PEXPIRE', name, math.ceil(spent * DAY / payer.most))
    end
  end
end

-- Counts one more match or open challenge that uses a custom ruleset. Returns its digest.
local function use_ruleset(source)
  local digest = redis.sha1hex(source)
  local name = key('ruleset', digest)
  if redis.call('HEXISTS', name, 'json') == 0 then
    redis.call('HSET', name, 'json', source)
  end
  redis.call('HINCRBY', name, 'users', 1)
  redis.call('PERSIST', name)
  return digest
end

-- With its last user it goes, or after `linger` seconds if a closed challenge may still show it.
local function drop_ruleset(digest)
  local name = key('ruleset', digest)
  if redis.call('HINCRBY', name, 'users', -1) <= 0 then
    redis.call('EXPIRE', name, redis.call('HGET', name, 'linger') or 0)
  end
end
