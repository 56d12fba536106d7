-- The games whose results the database has yet to get. Called by `events/unrecorded.py`.

-- Removes each game, or puts it off until `call.until_ms` if that is given. A game whose time has
-- changed since it was read has been asked for again, and is left as it is.
register('settle_unrecorded', function(call)
  for game, due_ms in pairs(call.games) do
    if tonumber(redis.call('ZSCORE', call.unrecorded, game) or -1) == due_ms then
      if call.until_ms then
        redis.call('ZADD', call.unrecorded, call.until_ms, game)
      else
        redis.call('ZREM', call.unrecorded, game)
      end
    end
  end
end, EVEN_WHEN_FULL)
