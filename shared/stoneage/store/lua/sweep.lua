-- Finds the games that are due, and asks the table to check them. Called by `events/schedule.py`.

-- `resumed`, the end of the latest outage, is what a table of release 0.1.0 goes by.
local function record_outage(call, from, now)
  redis.call('HSET', call.sweep_times, 'resumed', now)
  redis.call('ZADD', call.downtimes, now, from)
  redis.call('ZREMRANGEBYRANK', call.downtimes, 0, -call.max_downtimes - 1)
end

-- The clock was set back. An outage that reaches into the future was really its jump ahead.
local function record_step_back(call, now)
  local first = redis.call('ZRANGEBYSCORE', call.downtimes, '(' .. now, '+inf', 'LIMIT', 0, 1)[1]
  redis.call('ZREMRANGEBYSCORE', call.downtimes, '(' .. now, '+inf')
  record_outage(call, first and tonumber(first) < call.now_ms and first or now, now)
end

-- Whether another copy has just swept, by a clock that differs from this one's. If both went on,
-- each sweep would look like an outage or a jump. Redis's own clock tells how much time has passed.
local function out_of_step(call)
  local last, copy, last_by_redis =
    unpack(redis.call('HMGET', call.sweep_times, 'at', 'copy', 'at_by_redis'))
  if not copy or copy == call.copy then return false end
  local passed_ms = redis_ms() - last_by_redis
  return math.abs(passed_ms) <= call.outage_ms
    and math.abs(call.now_ms - last - passed_ms) > call.outage_ms
end

-- Records the time of this sweep, and any outage or jump of the clock since the last one.
-- A partition with no games records nothing.
local function record_sweep(call)
  if redis.call('EXISTS', call.due) == 0 then
    redis.call('DEL', call.sweep_times, call.downtimes)
    return
  end
  local last = redis.call('HGET', call.sweep_times, 'at') or '0'
  local gap_ms = call.now_ms - tonumber(last)
  -- As text, because some versions of Redis store a round Lua number with an exponent.
  local now = tostring(call.now_ms)
  if gap_ms > call.outage_ms then
    record_outage(call, last, now)
    redis.call('ZUNIONSTORE', call.due, 2, call.due, call.clocks, 'WEIGHTS', 1, 0, 'AGGREGATE', 'MIN')
  elseif gap_ms < -call.max_skew_ms then
    record_step_back(call, now)
    redis.call('ZUNIONSTORE', call.due, 1, call.due, 'WEIGHTS', 0)
  elseif gap_ms < 0 then
    return  -- A copy on another machine is a little ahead.
  end
  redis.call('HSET', call.sweep_times, 'at', now, 'copy', call.copy,
    'at_by_redis', tostring(redis_ms()))
end

register('sweep', function(call)
  if out_of_step(call) then return 0 end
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
  return 1
end)
