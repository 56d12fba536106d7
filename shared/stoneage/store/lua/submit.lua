-- Routes each move to the service that holds its game. Called by `queues/submit.py`.

-- Returns why the move goes no further, or else nil, the game's holder and the game's head.
local function admit(move)
  local seq, hash, holder, decision, format =
    unpack(redis.call('HMGET', move.record, 'seq', 'hash', 'holder', 'decision', 'format'))
  -- A bot's move comes with no token, and is not limited.
  local refusal = seq and move.sender and check_sender(move.record, seq, move.sender)
  if refusal then return refusal end
  if decision ~= move.decision then return 'closed' end
  -- A game of format 1 may be held by release 0.1.0, which cannot read a signature.
  if move.signed and not format then return 'older' end
  return nil, holder, seq, hash
end

-- Whether an entry has waited in this inbox for long. A move must not overtake it: it may be the
-- same move, and its age tells what the player's clock is owed.
local function has_backlog(call, inbox)
  local last_id = string.format('%.0f', redis_ms() - call.backlog_ms)
  return #redis.call('XRANGE', inbox, '-', last_id, 'COUNT', 1) > 0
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
  local outcomes, direct, queued = {}, {}, {}
  for index, move in ipairs(call.moves) do
    move.index = index
    outcomes[index], move.holder, move.seq, move.hash = admit(move)
    if move.holder and move.direct then
      direct[move.holder] = direct[move.holder] or {}
      table.insert(direct[move.holder], move)
    elseif move.holder then
      table.insert(queued, move)
    end
  end
  in_memory_only()
  for holder, moves in pairs(direct) do
    local sent = not has_backlog(call, call.inboxes[holder])
      and send_directly(call.channel_prefix .. holder, moves)
    for _, move in ipairs(moves) do
      if sent then outcomes[move.index] = 'sent' else table.insert(queued, move) end
    end
  end
  durably()
  for _, move in ipairs(queued) do
    local orders = move.orders and { 'orders', move.orders } or {}
    redis.call('XADD', call.inboxes[move.holder], '*', 'game', move.game, 'seq', move.seq,
      'hash', move.hash, 'request', move.request, 'reply', move.reply_to, unpack(orders))
    outcomes[move.index] = 'queued'
  end
  return outcomes
end)
