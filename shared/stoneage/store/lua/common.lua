-- What the other files of this folder share. `redis/functions.py` joins them into one library,
-- with this file first, and defines LIBRARY.
--
-- Redis does not roll a Function back, so each checks an item before its first write for it.

-- Registers a Function. Its callback gets `call`, a table of named arguments, which Python sends
-- as MessagePack. An argument that is None there is nil here.
local function register(name, callback, flags)
  redis.register_function {
    function_name = LIBRARY .. '_' .. name,
    callback = function(_, args) return callback(cmsgpack.unpack(args[1])) end,
    flags = flags or {},
  }
end

-- The flags of a Function that must also run while Redis is out of memory.
local EVEN_WHEN_FULL = { 'allow-oom' }

-- The writes that follow in this call go to neither the disk nor the replicas. So they cost no
-- sync, and a restart or a failover may undo them.
local function in_memory_only() redis.set_repl(redis.REPL_NONE) end

local function durably() redis.set_repl(redis.REPL_ALL) end

local function redis_ms()
  local seconds, microseconds = unpack(redis.call('TIME'))
  return seconds * 1000 + math.floor(microseconds / 1000)
end

-- Acknowledges entries of `source.stream` for `source.group`. They are deleted too unless
-- `source.keep` is set, as it is for the feed, which has other readers.
local function acknowledge(source, ids)
  if #ids == 0 then return end
  redis.call('XACK', source.stream, source.group, unpack(ids))
  if not source.keep then redis.call('XDEL', source.stream, unpack(ids)) end
end

-- Whether the commit numbered `seq` in this log has this hash.
local function log_contains(log, seq, hash)
  local entry = redis.call('XRANGE', log, seq .. '-0', seq .. '-0')[1]
  if not entry then return false end
  local _, fields = unpack(entry)
  local _, commit_json = unpack(fields)
  -- A damaged entry must not fail the other games of the batch.
  local parsed, commit = pcall(cjson.decode, commit_json)
  return parsed and type(commit) == 'table' and commit.hash == hash
end

-- Sets fields of a game's record, and removes those whose value is empty. The empty message
-- tells the game's subscribers to read it again.
local function update_record(record, channel, changes)
  for field, value in pairs(changes) do
    if value == '' then
      redis.call('HDEL', record, field)
    else
      redis.call('HSET', record, field, value)
    end
  end
  redis.call('HINCRBY', record, 'revision', 1)
  redis.call('SPUBLISH', channel, '')
end

-- Calls `each` with the game's member of the set `seated` for every account in its record.
local function for_seated(record, game, each)
  local accounts = redis.call('HMGET', record, 'account:0', 'account:1', 'account:2', 'account:3',
    'reserved:0', 'reserved:1', 'reserved:2', 'reserved:3')
  for _, account in ipairs(accounts) do
    if account then each(account .. ':' .. game) end
  end
end

local function list_seated(seated, record, game)
  for_seated(record, game, function(member) redis.call('ZADD', seated, 0, member) end)
end

local function unlist_seated(seated, record, game)
  for_seated(record, game, function(member) redis.call('ZREM', seated, member) end)
end

local function has_revision(record, revision)
  return tonumber(redis.call('HGET', record, 'revision') or 0) == revision
end

-- Returns why a player may not move: the token was replaced or barred, or the seat has tried too
-- often. The count of tries starts again with each commit and each window of time. So play of any
-- speed is free, and only moves that change nothing are limited. `sender` is a
-- `queues/sender.py: Sender`.
local function check_sender(record, seq, sender)
  local seat, token_reissues, window, max_attempts = unpack(sender)
  local field, period = 'tries:' .. seat, seq .. ':' .. window
  local reissues, barred, tries =
    unpack(redis.call('HMGET', record, 'reissues:' .. seat, 'barred:' .. seat, field))
  reissues = reissues or '0'
  if tonumber(reissues) ~= token_reissues or barred == reissues then return 'revoked' end
  local stored_period, count = string.match(tries or '', '^(.*) (%d+)$')
  count = stored_period == period and count + 1 or 1
  if count > max_attempts then return 'limited' end
  in_memory_only()
  redis.call('HSET', record, field, period .. ' ' .. count)
  durably()
end

-- Whether a seat's standing orders are still those that `usage` was worked out from. It is an
-- `events/orders.py: Usage`.
local function orders_unchanged(record, usage)
  local seat, version = unpack(usage)
  return redis.call('HGET', record, 'orders_version:' .. seat) == version
end

local function use_orders(record, usage)
  local seat, _, next_version, nothing_left = unpack(usage)
  redis.call('HSET', record, 'orders_version:' .. seat, next_version)
  if nothing_left then redis.call('HDEL', record, 'orders:' .. seat) end
end
