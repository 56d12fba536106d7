-- Which copy of a service reads which partitions. Called by `deployment/leases.py`.
--
-- `call.leases` is a hash with a field for each running copy: the time of its last renewal, and
-- then its partitions, with spaces between.

-- Returns the leases that have not run out as `{copy, partitions}`, and the copies of the others.
local function read_leases(call, now)
  local fields, running, expired = redis.call('HGETALL', call.leases), {}, {}
  for index = 1, #fields, 2 do
    local numbers = {}
    for word in string.gmatch(fields[index + 1], '%d+') do table.insert(numbers, tonumber(word)) end
    local renewed = table.remove(numbers, 1) or 0
    -- A renewal lies in the future if Redis's clock was set back.
    if math.abs(now - renewed) < call.lease_ms then
      table.insert(running, { fields[index], numbers })
    else
      table.insert(expired, fields[index])
    end
  end
  return running, expired
end

-- Gives a copy those of the `wanted` partitions that no other copy holds, and frees the rest of its
-- own. Returns all leases.
register('renew_lease', function(call)
  in_memory_only()
  local now, leases, taken, granted = redis_ms(), {}, {}, {}
  local running, expired = read_leases(call, now)
  for _, lease in ipairs(running) do
    if lease[1] ~= call.copy then
      table.insert(leases, lease)
      for _, partition in ipairs(lease[2]) do taken[partition] = true end
    end
  end
  for _, partition in ipairs(call.wanted) do
    if not taken[partition] then table.insert(granted, partition) end
  end
  if #expired > 0 then redis.call('HDEL', call.leases, unpack(expired)) end
  redis.call('HSET', call.leases, call.copy, now .. ' ' .. table.concat(granted, ' '))
  table.insert(leases, { call.copy, granted })
  return leases
end, EVEN_WHEN_FULL)

register('list_leases', function(call)
  return (read_leases(call, redis_ms()))
end, { 'no-writes' })
