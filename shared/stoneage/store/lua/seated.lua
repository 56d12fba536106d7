-- Gives a guest's seat to an account. Called by `people/seated.py`.

register('assign_seat', function(call)
  local in_redis = redis.call('HEXISTS', call.record, 'seq') == 1
  if not (in_redis and has_revision(call.record, call.revision)) then return 0 end
  update_record(call.record, call.channel, call.changes)
  list_seated(call.seated, call.record, call.game)
  redis.call('ZADD', call.unrecorded, 'NX', 0, call.game)
  return 1
end)
