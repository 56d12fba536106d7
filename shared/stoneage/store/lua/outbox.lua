-- A webhook's undelivered events. Called by `platforms/outbox.py`, which describes `call.outbox`.
--
-- Only adding needs memory. The other Functions run on a full Redis too, so that it can drain.

local function remove_delivery(outbox, id)
  redis.call('ZREM', outbox.due, id)
  redis.call('HDEL', outbox.deliveries, id)
  redis.call('ZREM', outbox.failed, id)
  redis.call('ZREM', outbox.turns, id)
end

-- Files the outbox in the partition's schedule, under the time of its next delivery.
--
-- While a cluster moves the slot, Redis stops a Function that touches a key which it has just
-- emptied, so this may not be reached. The schedule then keeps a time that is too early. That costs
-- one needless claim, which corrects it.
local function reschedule(outbox)
  local _, next_ms = unpack(redis.call('ZRANGE', outbox.due, 0, 0, 'WITHSCORES'))
  if next_ms then
    redis.call('ZADD', outbox.schedule, next_ms, outbox.name)
  else
    redis.call('ZREM', outbox.schedule, outbox.name)
    redis.call('UNLINK', outbox.turns)
  end
end

-- The id of the oldest turn, and when it is due. Release 0.1.0 does not know `outbox.turns`, so
-- that may still list turns which a copy of it has delivered.
local function oldest_turn(outbox)
  while true do
    local id = redis.call('ZRANGE', outbox.turns, 0, 0)[1]
    if not id then return end
    local due_ms = redis.call('ZSCORE', outbox.due, id)
    if due_ms then return id, tonumber(due_ms) end
    redis.call('ZREM', outbox.turns, id)
  end
end

local function is_full_for(call, delivery)
  local size = redis.call('ZCARD', call.outbox.due)
  local turns = math.min(size, redis.call('ZCARD', call.outbox.turns))
  return size >= call.max_deliveries or (delivery.is_turn and turns >= call.max_turns)
end

-- The id of the delivery that makes room for a new one, if any. A turn only ever replaces a turn
-- that was given up. Any other delivery replaces the oldest turn, or else the oldest given up.
local function replaced_by(call, delivery, turn, turn_due_ms)
  if delivery.is_turn then return turn and turn_due_ms >= call.never_ms and turn end
  return turn or redis.call('ZRANGEBYSCORE', call.outbox.due, call.never_ms, '+inf', 'LIMIT', 0, 1)[1]
end

-- Returns how many deliveries were lost for want of room, whether old ones or new.
register('outbox_add', function(call)
  local outbox, lost = call.outbox, 0
  for _, delivery in ipairs(call.deliveries) do
    if redis.call('HEXISTS', outbox.deliveries, delivery.id) == 0 then
      local turn, turn_due_ms = oldest_turn(outbox)
      local has_room = not is_full_for(call, delivery)
      if not has_room then
        lost = lost + 1
        local replaced = replaced_by(call, delivery, turn, turn_due_ms)
        if replaced then
          remove_delivery(outbox, replaced)
          has_room = true
        end
      end
      if has_room then
        redis.call('HSET', outbox.deliveries, delivery.id, delivery.json)
        redis.call('ZADD', outbox.due, call.now_ms, delivery.id)
        if delivery.is_turn then redis.call('ZADD', outbox.turns, call.now_ms, delivery.id) end
      end
    end
  end
  reschedule(outbox)
  return lost
end)

-- Returns deliveries that are due, and postpones them to the end of the lease. On the way it
-- removes some of those that were given up long ago.
register('outbox_claim', function(call)
  local outbox, claimed = call.outbox, {}
  local expired = redis.call('ZRANGEBYSCORE', outbox.due,
    call.never_ms, call.never_ms + call.given_up_before_ms, 'LIMIT', 0, call.max_expired)
  for _, id in ipairs(expired) do remove_delivery(outbox, id) end
  local due = redis.call('ZRANGEBYSCORE', outbox.due, '-inf', call.now_ms, 'LIMIT', 0, call.count)
  for _, id in ipairs(due) do
    redis.call('ZADD', outbox.due, call.now_ms + call.lease_ms, id)
    table.insert(claimed, redis.call('HGET', outbox.deliveries, id))
  end
  reschedule(outbox)
  return claimed
end, EVEN_WHEN_FULL)

register('outbox_delivered', function(call)
  remove_delivery(call.outbox, call.id)
  reschedule(call.outbox)
end, EVEN_WHEN_FULL)

-- Does nothing if the delivery has been removed meanwhile.
register('outbox_failed', function(call)
  local outbox = call.outbox
  if redis.call('HEXISTS', outbox.deliveries, call.id) == 0 then return end
  redis.call('HSET', outbox.deliveries, call.id, call.json)
  redis.call('ZADD', outbox.failed, call.failed_ms, call.id)
  redis.call('ZADD', outbox.due, call.due_ms, call.id)
  reschedule(outbox)
end, EVEN_WHEN_FULL)

-- Makes every failed delivery due at time 0, and returns how many there are.
register('outbox_resend', function(call)
  local outbox = call.outbox
  redis.call('ZUNIONSTORE', outbox.due, 2, outbox.due, outbox.failed, 'WEIGHTS', 1, 0, 'AGGREGATE', 'MIN')
  reschedule(outbox)
  return redis.call('ZCARD', outbox.failed)
end, EVEN_WHEN_FULL)

register('outbox_discard', function(call)
  redis.call('UNLINK', call.outbox.due, call.outbox.deliveries, call.outbox.failed)
  reschedule(call.outbox)
end, EVEN_WHEN_FULL)
