-- A table's chat. Called by `chat/messages.py`.

-- Returns the new entry of the stream, or the earlier one that had the same `attempt`.
register('say', function(call)
  if call.attempt then
    for _, entry in ipairs(redis.call('XRANGE', call.chat, '-', '+')) do
      local _, fields = unpack(entry)
      if fields[2] == call.attempt then return entry end
    end
  end
  local fields = { 'attempt', call.attempt or '', 'message', call.message }
  local id = redis.call('XADD', call.chat, 'MAXLEN', call.most, '*', unpack(fields))
  redis.call('EXPIRE', call.chat, call.keep_seconds)
  redis.call('SPUBLISH', call.channel, '')
  return { id, fields }
end)
