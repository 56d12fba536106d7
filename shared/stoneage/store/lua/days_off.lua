-- Returns 0 if another request has changed them first. Called by `people/days_off.py`.
register('replace_days_off', function(call)
  if (redis.call('GET', call.key) or '[]') ~= call.old then return 0 end
  redis.call('SET', call.key, call.new, 'PXAT', call.expires_ms)
  return 1
end)
