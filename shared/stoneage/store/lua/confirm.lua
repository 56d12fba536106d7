-- Returns 1 for each commit that is in its log on this node, and 0 for the others. It ends with a
-- write for a WAIT to wait on. Called by `events/durability.py`, which says why.
register('confirm', function(call)
  local found = {}
  for index, commit in ipairs(call.commits) do
    found[index] = log_contains(commit.log, commit.seq, commit.hash) and 1 or 0
  end
  if not call.disk then redis.set_repl(redis.REPL_REPLICA) end
  redis.call('INCR', call.counter)
  return found
end, EVEN_WHEN_FULL)
