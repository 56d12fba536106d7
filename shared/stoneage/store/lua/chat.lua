-- A table's chat. Called by `chat/messages.py`.
--
-- It is a sorted set of `MS ATTEMPT MESSAGE`, scored by MS. A stream would not do: it only marks an
-- entry as deleted, so an erased message would stay in Redis's files.

-- Returns the new member, or the earlier one that had the same `attempt`.
register('say', function(call)
  local members, ms = redis.call('ZRANGE', call.chat, 0, -1), redis_ms()
  for _, member in ipairs(members) do
    local at, attempt = string.match(member, '^(%d+) (%S*)')
    if attempt == call.attempt then return member end
    -- The time is the message's id too, so it always grows.
    ms = math.max(ms, at + 1)
  end
  local member = string.format('%.0f %s ', ms, call.attempt or '') .. call.message
  redis.call('ZADD', call.chat, ms, member)
  if #members >= call.most then redis.call('ZREM', call.chat, members[1]) end
  redis.call('EXPIRE', call.chat, call.keep_seconds)
  redis.call('SPUBLISH', call.channel, '')
  return member
end)
