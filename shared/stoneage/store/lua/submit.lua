-- Routes each move to the inbox of the service that holds its game. Called by `queues/submit.py`.

-- Counts an attempt of this seat, and returns false if it has made too many. The count starts
-- again with each commit and each window of time. So play of any speed is free, and only moves
-- that change nothing are limited.
local function count_attempt(call, move, seq)
  local field, period = 'tries:' .. move.seat, seq .. ':' .. call.window
  local stored_period, count = string.match(redis.call('HGET', move.record, field) or '', '^(.*) (%d+)$')
  count = stored_period == period and count + 1 or 1
  if count > call.max_attempts then return false end
  redis.call('HSET', move.record, field, period .. ' ' .. count)
  return true
end

local function route(call, move)
  local seq, hash, holder, decision, reissues = unpack(redis.call('HMGET', move.record,
    'seq', 'hash', 'holder', 'decision', 'reissues:' .. move.seat))
  -- A bot's move comes with no token, so it has no `reissues` and is not limited.
  if seq and move.reissues then
    if tonumber(reissues or 0) ~= move.reissues then return 'revoked' end
    if not count_attempt(call, move, seq) then return 'limited' end
  end
  if decision ~= move.decision then return 'closed' end
  redis.call('XADD', call.inboxes[holder], '*', 'game', move.game, 'seq', seq, 'hash', hash,
    'request', move.request, 'reply', move.reply_to)
  return 'queued'
end

register('submit', function(call)
  local outcomes = {}
  for index, move in ipairs(call.moves) do outcomes[index] = route(call, move) end
  return outcomes
end)
