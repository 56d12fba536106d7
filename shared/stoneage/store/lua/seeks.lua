-- Seeks, and the tables that they are paired for. Called by `pairing/seeks.py` and
-- `pairing/tables.py`; `pairing/calls.py` says what each key holds.
--
-- A seek's status goes from `waiting` to `claimed` while its game is created, to `paired` once the
-- game exists, and then to `started` or back to `waiting`. All times are by Redis's clock.

local function load_json(hash, field)
  local text = field and redis.call('HGET', hash, field)
  return text and cjson.decode(text) or nil
end

local function queue_of(call, seek) return call.queues[seek.pace .. ':' .. seek.players] end

local function owner_of(account, pace) return account .. ':' .. pace end

local function save_seek(call, seek)
  seek.version = seek.version + 1
  redis.call('HSET', call.seeks, seek.id, cjson.encode(seek))
end

local function enqueue_seek(call, seek, now)
  seek.status, seek.game, seek.join_by_ms = 'waiting', nil, nil
  save_seek(call, seek)
  redis.call('ZADD', queue_of(call, seek), seek.since_ms, seek.id)
  redis.call('ZADD', call.lapses, now + call.lasts_ms[seek.pace], seek.id)
  redis.call('INCR', call.arrivals)
end

local function dequeue_seek(call, seek)
  redis.call('ZREM', queue_of(call, seek), seek.id)
  redis.call('ZREM', call.lapses, seek.id)
end

-- Lets the seek's account make another at this pace.
local function release_owner(call, seek)
  local owner = owner_of(seek.account, seek.pace)
  if redis.call('HGET', call.owners, owner) == seek.id then
    redis.call('HDEL', call.owners, owner)
  end
end

local function remove_seek(call, seek)
  dequeue_seek(call, seek)
  release_owner(call, seek)
  redis.call('HDEL', call.seeks, seek.id)
  -- Its table is looked at straight away, so that the others need not wait for this player.
  if seek.game then redis.call('ZADD', call.due, 'XX', 0, seek.game) end
end

-- Keeps a seek alive, and returns it with the time and the number of others in its queue.
local function visit_seek(call, seek, now)
  local waiting = seek.status == 'waiting'
  if waiting then
    -- A live seek is asked for every second, which is not worth a sync of the disk.
    if seek.pace == 'live' then in_memory_only() end
    redis.call('ZADD', call.lapses, now + call.lasts_ms[seek.pace], seek.id)
    durably()
  end
  return { cjson.encode(seek), now, waiting and redis.call('ZCARD', queue_of(call, seek)) - 1 or 0 }
end

-- Makes a seek, unless the account has one at this pace. One that still waits takes the new size.
local function place_seek(call, now, id, account, players, pace)
  local owner = owner_of(account, pace)
  local seek = load_json(call.seeks, redis.call('HGET', call.owners, owner))
  if not seek then
    seek = {
      id = id, account = account, pace = pace, players = players,
      since_ms = now, version = 0, avoids = {},
    }
    redis.call('HSET', call.owners, owner, seek.id)
    enqueue_seek(call, seek, now)
  elseif seek.status == 'waiting' and seek.players ~= players then
    dequeue_seek(call, seek)
    seek.players = players
    enqueue_seek(call, seek, now)
  end
  return visit_seek(call, seek, now)
end

register('place_seeks', function(call)
  local now, placed = redis_ms(), {}
  for index, wish in ipairs(call.wishes) do placed[index] = place_seek(call, now, unpack(wish)) end
  return placed
end)

-- The account's seek with this id or, with none, its seek at each pace.
local function visit_own(call, now, account, id)
  local ids, found = { id }, {}
  if not id then
    ids = redis.call('HMGET', call.owners, owner_of(account, 'live'), owner_of(account, 'slow'))
  end
  for _, each in ipairs(ids) do
    local seek = load_json(call.seeks, each)
    if seek and seek.account == account then table.insert(found, visit_seek(call, seek, now)) end
  end
  return found
end

register('visit_seeks', function(call)
  local now, found = redis_ms(), {}
  for index, query in ipairs(call.queries) do found[index] = visit_own(call, now, unpack(query)) end
  return found
end, EVEN_WHEN_FULL)

-- `call.accounts` has the account that each id must belong to. Returns how many were removed.
register('cancel_seeks', function(call)
  local removed = 0
  for id, account in pairs(call.accounts) do
    local seek = load_json(call.seeks, id)
    if seek and seek.account == account then
      remove_seek(call, seek)
      removed = removed + 1
    end
  end
  return removed
end, EVEN_WHEN_FULL)

register('remove_lapsed_seeks', function(call)
  local lapsed = redis.call('ZRANGE', call.lapses, '-inf', redis_ms(), 'BYSCORE',
    'LIMIT', 0, call.limit)
  for _, id in ipairs(lapsed) do
    local seek = load_json(call.seeks, id)
    if seek then remove_seek(call, seek) else redis.call('ZREM', call.lapses, id) end
  end
end, EVEN_WHEN_FULL)

-- The time, and the longest waiters of each queue, but for those who have lapsed.
register('waiting_seeks', function(call)
  local now, found = redis_ms(), {}
  for _, queue in pairs(call.queues) do
    for _, id in ipairs(redis.call('ZRANGE', queue, 0, call.limit - 1)) do
      if tonumber(redis.call('ZSCORE', call.lapses, id) or 0) > now then
        table.insert(found, redis.call('HGET', call.seeks, id))
      end
    end
  end
  return { now, found }
end, { 'no-writes' })

-- The step that keeps anyone from being paired twice. A table is stored, and its seeks leave their
-- queue, only if none of them has changed since it was read. Returns 1 or 0 for each table.
register('claim_seeks', function(call)
  local now, claimed = redis_ms(), {}
  for index, proposal in ipairs(call.proposals) do
    local seeks = {}
    for id, version in pairs(proposal.versions) do
      local seek = load_json(call.seeks, id)
      if seek and seek.version == version then table.insert(seeks, seek) end
    end
    claimed[index] = #seeks == #proposal.plan.seeks and 1 or 0
    if claimed[index] == 1 then
      local game = proposal.plan.game
      for _, seek in ipairs(seeks) do
        dequeue_seek(call, seek)
        seek.status, seek.game = 'claimed', game
        save_seek(call, seek)
      end
      redis.call('HSET', call.tables, game, cjson.encode(proposal.plan))
      redis.call('ZADD', call.due, now + call.retry_ms, game)
    end
  end
  return claimed
end)

-- The seeks that are still at a table, and the seats, counted from 0, of those that were cancelled.
local function seeks_at(call, plan)
  local seeks, cancelled = {}, {}
  for index, id in ipairs(plan.seeks) do
    local seek = load_json(call.seeks, id)
    if seek and seek.game == plan.game then
      table.insert(seeks, seek)
    else
      table.insert(cancelled, index - 1)
    end
  end
  return seeks, cancelled
end

-- The time, and the tables of `call.games` or, with none, those that are due. These are then not
-- due for `call.retry_ms`, so that one that fails holds up no other.
register('read_tables', function(call)
  local now, found = redis_ms(), {}
  local games = call.games
    or redis.call('ZRANGE', call.due, '-inf', now, 'BYSCORE', 'LIMIT', 0, call.limit)
  in_memory_only()
  for _, game in ipairs(games) do
    local plan = load_json(call.tables, game)
    if plan then
      redis.call('ZADD', call.due, now + call.retry_ms, game)
      local _, cancelled = seeks_at(call, plan)
      table.insert(found, { cjson.encode(plan), cancelled })
    end
  end
  return { now, found }
end, EVEN_WHEN_FULL)

-- For games that exist and wait for their players. The first call shows each game to its seeks,
-- and starts the time for turning up.
register('await_players', function(call)
  local now = redis_ms()
  for _, game in ipairs(call.games) do
    local plan = load_json(call.tables, game)
    if plan then
      local seeks, cancelled = seeks_at(call, plan)
      if not plan.join_by_ms then
        plan.join_by_ms = now + call.turn_up_ms[plan.pace]
        redis.call('HSET', call.tables, game, cjson.encode(plan))
        for _, seek in ipairs(seeks) do
          seek.status, seek.join_by_ms = 'paired', plan.join_by_ms
          save_seek(call, seek)
        end
      end
      if #cancelled == 0 and plan.join_by_ms > now then
        redis.call('ZADD', call.due, plan.join_by_ms, game)
      end
    end
  end
end, EVEN_WHEN_FULL)

local function pair_again(call, seek, settlement, now)
  for account, until_ms in pairs(seek.avoids) do
    if until_ms <= now then seek.avoids[account] = nil end
  end
  for account in pairs(settlement.absent) do seek.avoids[account] = now + settlement.avoid_ms end
  enqueue_seek(call, seek, now)
end

-- Forgets tables whose games have started or were aborted, and settles their seeks in that step.
register('settle_tables', function(call)
  local now = redis_ms()
  for _, settlement in ipairs(call.settlements) do
    local plan = load_json(call.tables, settlement.game)
    if plan then
      redis.call('HDEL', call.tables, plan.game)
      redis.call('ZREM', call.due, plan.game)
      for _, seek in ipairs((seeks_at(call, plan))) do
        if settlement.started then
          seek.status, seek.join_by_ms = 'started', nil
          save_seek(call, seek)
          release_owner(call, seek)
          redis.call('ZADD', call.lapses, now + call.keep_started_ms, seek.id)
        elseif settlement.absent[seek.account] then
          remove_seek(call, seek)
        else
          pair_again(call, seek, settlement, now)
        end
      end
    end
  end
end, EVEN_WHEN_FULL)

-- One call, and so one sync of the disk, for any number of requests. It runs on a game's partition.
register('send_requests', function(call)
  for _, each in ipairs(call.requests) do
    redis.call('XADD', call.inbox, '*', 'game', each[1], 'request', each[2])
  end
end)
