-- Returns 1 for each commit that is in its log on this node, and 0 for the others. It also makes a
-- write, because a WAIT that follows covers only what was written up to its connection's last write.
redis.register_function {
  function_name = LIBRARY .. '_confirm',
  flags = EVEN_WHEN_FULL,
  callback = function(keys, args)
    local found = {}
    for item = 1, #keys - 1 do
      found[item] = log_contains(keys[item + 1], args[2 * item - 1], args[2 * item]) and 1 or 0
    end
    redis.call('INCR', keys[1])
    return found
  end,
}
