-- Says of each command whether the caller may send it: 'yes', 'forbidden', or 'unknown' if this
-- Redis does not have it. None of them is run. Called by `redis/abilities.py`.
register('rights', function(call)
  local answers = {}
  for index, command in ipairs(call.commands) do
    local known, allowed = pcall(redis.acl_check_cmd, unpack(command))
    answers[index] = not known and 'unknown' or allowed and 'yes' or 'forbidden'
  end
  return answers
end, { 'no-writes' })
