-- Routes each move to the service that holds its game. Called by `queues/submit.py`.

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

-- Returns why the move goes no further, or else nil, the game's holder and the game's head.
local function admit(call, move)
  local seq, hash, holder, decision, reissues = unpack(redis.call('HMGET', move.record,
    'seq', 'hash', 'holder', 'decision', 'reissues:' .. move.seat))
  -- A bot's move comes with no token, so it has no `reissues` and is not limited.
  if seq and move.reissues then
    if tonumber(reissues or 0) ~= move.reissues then return 'revoked' end
    if not count_attempt(call, move, seq) then return 'limited' end
  end
  if decision ~= move.decision then return 'closed' end
  return nil, holder, seq, hash
end

-- Publishes the moves to the copy that reads the partition. Returns false if none is listening.
local function send_directly(channel, moves)
  local items = {}
  for index, move in ipairs(moves) do
    items[index] = { move.game, move.hash, move.request, move.reply_to }
  end
  return redis.call('SPUBLISH', channel, cmsgpack.pack({ redis_ms(), items })) > 0
end

register('submit', function(call)
  in_memory_only()
  local outcomes, direct, queued = {}, {}, {}
  for index, move in ipairs(call.moves) do
    move.index = index
    outcomes[index], move.holder, move.seq, move.hash = admit(call, move)
    if move.holder and move.direct then
      direct[move.holder] = direct[move.holder] or {}
      table.insert(direct[move.holder], move)
    elseif move.holder then
      table.insert(queued, move)
    end
  end
  for holder, moves in pairs(direct) do
    local sent = send_directly(call.channel_prefix .. holder, moves)
    for _, move in ipairs(moves) do
      if sent then outcomes[move.index] = 'sent' else table.insert(queued, move) end
    end
  end
  durably()
  for _, move in ipairs(queued) do
    redis.call('XADD', call.inboxes[move.holder], '*', 'game', move.game, 'seq', move.seq,
      'hash', move.hash, 'request', move.request, 'reply', move.reply_to)
    outcomes[move.index] = 'queued'
  end
  return outcomes
end)
