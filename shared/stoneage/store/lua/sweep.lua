-- Finds the games that are due, and asks the table to check them. Called by `events/schedule.py`.

-- Records the time of this sweep. A long gap since the last one was an outage, which makes every
-- game with a clock due. With no such game nothing is recorded, so an idle server does not write.
local function record_sweep(call)
  if redis.call('EXISTS', call.clocks) == 0 then
    redis.call('DEL', call.sweep_times)
    return
  end
  local last_ms = tonumber(redis.call('HGET', call.sweep_times, 'at') or 0)
  -- As text, because some versions of Redis store a round Lua number with an exponent.
  local now = tostring(call.now_ms)
  if call.now_ms - last_ms > call.outage_ms then
    redis.call('HSET', call.sweep_times, 'resumed', now)
    redis.call('ZUNIONSTORE', call.due, 2, call.due, call.clocks, 'WEIGHTS', 1, 0, 'AGGREGATE', 'MIN')
  end
  if call.now_ms >= last_ms then redis.call('HSET', call.sweep_times, 'at', now) end
end

register('sweep', function(call)
  record_sweep(call)
  local request = cjson.encode {
    type = 'check',
    at_ms = call.now_ms,
    resumed_ms = tonumber(redis.call('HGET', call.sweep_times, 'resumed') or 0),
  }
  local games = redis.call('ZRANGEBYSCORE', call.due, '-inf', call.now_ms, 'LIMIT', 0, call.limit)
  for _, game in ipairs(games) do
    -- Postponed, so that the sweep of another copy does not ask again.
    redis.call('ZADD', call.due, call.now_ms + call.recheck_ms, game)
    redis.call('XADD', call.inbox, '*', 'game', game, 'request', request)
  end
end)
