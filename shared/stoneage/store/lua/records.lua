-- Changes to a game outside its log. Called by `events/records.py` and `events/logs.py`.

-- Returns 0 if the game is not in Redis, or if a field of `only_if` has another value.
register('update_record', function(call)
  if redis.call('HEXISTS', call.record, 'seq') == 0 then return 0 end
  for field, value in pairs(call.only_if) do
    if (redis.call('HGET', call.record, field) or '') ~= value then return 0 end
  end
  update_record(call.record, call.channel, call.changes)
  return 1
end, EVEN_WHEN_FULL)

-- Removes a game that has been copied to the archive. Returns 0 if it has changed since that copy.
register('remove_archived', function(call)
  local hash, revision = unpack(redis.call('HMGET', call.record, 'hash', 'revision'))
  if hash ~= call.hash or tonumber(revision or 0) ~= call.revision then return 0 end
  -- The empty message makes every subscriber read the archive, so it is sent only if they have
  -- not been shown the final view.
  if redis.call('HGET', call.view, 'hash') ~= hash then redis.call('SPUBLISH', call.channel, '') end
  unlist_seated(call.seated, call.record, call.game)
  -- The record becomes a tombstone, whose hash no late write can expect. It is emptied rather than
  -- deleted, because a cluster forbids writing a deleted key while its slot is moving.
  for _, field in ipairs(redis.call('HKEYS', call.record)) do
    if field ~= 'hash' then redis.call('HDEL', call.record, field) end
  end
  redis.call('HSET', call.record, 'hash', 'archived')
  redis.call('EXPIRE', call.record, call.tombstone_seconds)
  redis.call('UNLINK', call.log, call.view)
  redis.call('ZREM', call.due, call.game)
  redis.call('SREM', call.clocks, call.game)
  redis.call('ZREM', call.lobby, call.game)
  return 1
end, EVEN_WHEN_FULL)
