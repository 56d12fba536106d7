-- Standing orders, in a game's record. Called by `events/orders.py`. Orders are secret, so neither
-- Function counts as a revision of the record, or tells the game's subscribers.

register('replace_orders', function(call)
  local orders_field, version_field = 'orders:' .. call.seat, 'orders_version:' .. call.seat
  local holder, reissues, version =
    unpack(redis.call('HMGET', call.record, 'holder', 'reissues:' .. call.seat, version_field))
  if not holder or holder == '' then return 'over' end
  if tonumber(reissues or 0) ~= call.reissues then return 'revoked' end
  version = version or call.never_given
  if string.match(version, '^[^.]*') == call.name then return 'stored' end
  if call.only_version and call.only_version ~= version then return 'changed' end
  redis.call('HSET', call.record, version_field, call.version)
  if call.orders then
    redis.call('HSET', call.record, orders_field, call.orders)
    redis.call('XADD', call.bots, '*', 'game', call.game)
  else
    redis.call('HDEL', call.record, orders_field)
  end
  return 'stored'
end)

register('skip_orders', function(call)
  if redis.call('HGET', call.record, 'decision') == call.decision
    and orders_unchanged(call.record, call.usage) then
    use_orders(call.record, call.usage)
  end
  return 1
end)
