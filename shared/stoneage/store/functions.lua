-- Lua does not roll back, so each function checks an item before its first write for that item.
-- Every key is declared, so that a cluster refuses a call as a whole while its slot is moving.

local INBOX = {
  table = 1, placement = 2, resolution = 3, feeding = 4,
  scoring = 5, bots = 6, audit = 7, webhooks = 8,
}
local INBOXES = 8
local TOMBSTONE_SECONDS = 600
local MAX_DEAD_LETTERS = 10000

local function register(name, callback, flags)
  redis.register_function {
    function_name = LIBRARY .. '_' .. name, callback = callback, flags = flags or {},
  }
end

local function acknowledge(inbox, group, ids)
  if #ids > 0 then
    redis.call('XACK', inbox, group, unpack(ids))
    redis.call('XDEL', inbox, unpack(ids))
  end
end

local function in_log(log, seq, hash)
  local entry = redis.call('XRANGE', log, seq .. '-0', seq .. '-0')[1]
  return entry ~= nil and string.sub(entry[2][2], -66, -3) == hash
end

-- Changes a game's record (an empty value removes a field), and tells whoever is watching.
local function amend(key, channel, changes)
  for field, value in pairs(cjson.decode(changes)) do
    if value == '' then redis.call('HDEL', key, field) else redis.call('HSET', key, field, value) end
  end
  redis.call('HINCRBY', key, 'revision', 1)
  redis.call('SPUBLISH', channel, '')
end

-- The one write path. Each item applies only if the game's head is still `prev`: it appends its
-- commit, if it has one, tells the services in `notify`, answers, and acknowledges its input.
-- keys: the inboxes, feed, due, clocks, then each item's log and game
-- args: prefix, service, then 15 for each item
register('append', function(keys, args)
  local feed, due, clocks = keys[INBOXES + 1], keys[INBOXES + 2], keys[INBOXES + 3]
  local prefix, service = args[1], args[2]
  local done, acks, dues, replies = {}, {}, {}, {}
  for item = 0, (#args - 2) / 15 - 1 do
    local log, key = keys[INBOXES + 4 + 2 * item], keys[INBOXES + 5 + 2 * item]
    local input, reply_to, reply, game, prev, hash, seq, commit, private, holder, decision,
      notify, request, due_ms, changes = unpack(args, 3 + 15 * item, 17 + 15 * item)
    local head = redis.call('HMGET', key, 'hash', 'owner')
    local fits = prev == '*' or (head[1] or '') == prev
    if fits then
      if commit ~= '' then
        if private == '' then
          redis.call('XADD', log, seq .. '-0', 'commit', commit)
        else
          redis.call('XADD', log, seq .. '-0', 'commit', commit, 'private', private)
        end
        redis.call('HSET', key, 'hash', hash, 'seq', seq, 'holder', holder, 'decision', decision)
        redis.call('XADD', feed, '*', 'game', game, 'seq', seq, 'hash', hash, 'service', service,
          'has_private', private == '' and '0' or '1', 'commit', commit)
      end
      if changes ~= '' then
        amend(key, prefix .. 'news:' .. game, changes)
        head[2] = redis.call('HGET', key, 'owner')
        if redis.call('HEXISTS', key, 'clock') == 1 then redis.call('SADD', clocks, game) end
      end
      for name in string.gmatch(notify, '%a+') do
        if name ~= 'webhooks' or head[2] then
          redis.call('XADD', keys[INBOX[name]], '*', 'game', game, 'seq', seq, 'hash', hash,
            commit ~= '' and 'commit' or 'request', commit ~= '' and commit or request)
        end
      end
      if due_ms ~= '' then
        dues[#dues + 1] = due_ms
        dues[#dues + 1] = game
      end
      if reply_to ~= '' then
        replies[reply_to] = replies[reply_to] or {}
        table.insert(replies[reply_to], reply)
      end
      acks[#acks + 1] = input
    end
    done[item + 1] = fits and 1 or 0
  end
  if #dues > 0 then redis.call('ZADD', due, unpack(dues)) end
  acknowledge(keys[INBOX[service]], service, acks)
  for copy, lines in pairs(replies) do
    redis.call('SPUBLISH', prefix .. 'replies:' .. copy, table.concat(lines, '\n'))
  end
  return done
end)

-- Routes each move to the service that holds its game. A seat's tries are counted afresh with each
-- commit, so that play of any speed is free and only moves that change nothing are limited.
-- keys: the inboxes, then each move's game
-- args: the present window of time, the most tries in it, then 6 for each move
register('submit', function(keys, args)
  local window, most = args[1], tonumber(args[2])
  local outcomes = {}
  for item = 0, (#args - 2) / 6 - 1 do
    local key = keys[INBOXES + 1 + item]
    local game, decision, seat, reissues, request, reply = unpack(args, 3 + 6 * item, 8 + 6 * item)
    local head = redis.call('HMGET', key, 'seq', 'hash', 'holder', 'decision',
      'reissues:' .. seat, 'tries:' .. seat)
    local outcome = head[4] == decision and 'queued' or 'closed'
    if head[1] and reissues ~= '' then
      local since = head[1] .. ':' .. window
      local counted, tries = string.match(head[6] or '', '^(.*) (%d+)$')
      tries = counted == since and tries + 1 or 1
      if (head[5] or '0') ~= reissues then
        outcome = 'revoked'
      elseif tries > most then
        outcome = 'limited'
      else
        redis.call('HSET', key, 'tries:' .. seat, since .. ' ' .. tries)
      end
    end
    if outcome == 'queued' then
      redis.call('XADD', keys[INBOX[head[3]]], '*', 'game', game, 'seq', head[1], 'hash', head[2],
        'request', request, 'reply', reply)
    end
    outcomes[item + 1] = outcome
  end
  return outcomes
end)

-- Says whether each commit is in its log here, and writes, so that a WAIT behind it covers them.
-- keys: a counter, then each log; args: each seq and hash
register('confirm', function(keys, args)
  local found = {}
  for item = 1, #keys - 1 do
    found[item] = in_log(keys[item + 1], args[2 * item - 1], args[2 * item]) and 1 or 0
  end
  redis.call('INCR', keys[1])
  return found
end, { 'allow-oom' })

-- Stores and announces views. One replaces another only if it shows the log's head, or is newer and
-- shows a commit of this very log, so copies may race and a failover cannot leave a false view.
-- keys: the stream that was read, lobby, owned, the projection's inbox, then each view's game, log and view
-- args: prefix, the most games listed for an owner, how many ids to acknowledge, whether to delete
--       them too, those ids, then 7 for each view
register('project', function(keys, args)
  local prefix, most_owned, acks = args[1], tonumber(args[2]), tonumber(args[3])
  for item = 0, (#args - 4 - acks) / 7 - 1 do
    local key, log, view = unpack(keys, 5 + 3 * item, 7 + 3 * item)
    local first = 5 + acks + 7 * item
    local game, seq, hash, views, news, created_ms, open = unpack(args, first, first + 6)
    local head = redis.call('HMGET', key, 'hash', 'owner')
    local shown = head[1] ~= hash and redis.call('HGET', view, 'seq')
    if head[1] == hash or (tonumber(shown or 0) < tonumber(seq) and in_log(log, seq, hash)) then
      -- The view that was lost may have shown the head, and then no entry is left to mend this one.
      if head[1] ~= hash and not shown then
        redis.call('XADD', keys[4], '*', 'game', game)
      end
      redis.call('HSET', view, 'seq', seq, 'hash', hash, 'views', views)
      redis.call('SPUBLISH', prefix .. 'news:' .. game, news .. views)
      if open == '1' then redis.call('ZADD', keys[2], created_ms, game) end
      if open == '0' then redis.call('ZREM', keys[2], game) end
    end
    if created_ms ~= '' and head[2] then
      local from, to = '[' .. head[2] .. ':', '(' .. head[2] .. ';'
      redis.call('ZADD', keys[3], 0, head[2] .. ':' .. created_ms .. ':' .. game)
      if redis.call('ZLEXCOUNT', keys[3], from, to) > most_owned then
        redis.call('ZREM', keys[3], redis.call('ZRANGEBYLEX', keys[3], from, to, 'LIMIT', 0, 1)[1])
      end
    end
  end
  if acks > 0 then
    redis.call('XACK', keys[1], 'projection', unpack(args, 5, 4 + acks))
    if args[4] == '1' then redis.call('XDEL', keys[1], unpack(args, 5, 4 + acks)) end
  end
end)

-- Asks the table to look at each game that is due. A gap since the last sweep is an outage, after
-- which every game with a clock is due. Each game is put off first, so copies do not ask twice.
-- With no clocks no pulse is kept, so that an idle server does not write.
-- keys: due, clocks, pulse, the table's inbox; args: now, the gap, the time to put off to, the most
register('sweep', function(keys, args)
  local due, clocks, pulse, inbox = unpack(keys)
  local now = args[1]
  if redis.call('EXISTS', clocks) == 1 then
    local last = tonumber(redis.call('HGET', pulse, 'at') or 0)
    if now - last > tonumber(args[2]) then
      redis.call('HSET', pulse, 'resumed', now)
      redis.call('ZUNIONSTORE', due, 2, due, clocks, 'WEIGHTS', 1, 0, 'AGGREGATE', 'MIN')
    end
    if tonumber(now) >= last then redis.call('HSET', pulse, 'at', now) end
  else
    redis.call('DEL', pulse)
  end
  local request = '{"type":"check","at_ms":' .. now .. ',"resumed_ms":' ..
    (redis.call('HGET', pulse, 'resumed') or '0') .. '}'
  local games = redis.call('ZRANGEBYSCORE', due, '-inf', now, 'LIMIT', 0, args[4])
  for _, game in ipairs(games) do
    redis.call('ZADD', due, args[3], game)
    redis.call('XADD', inbox, '*', 'game', game, 'request', request)
  end
  return #games
end)

-- keys: game; args: its channel, the changes as JSON. Gives 0 if the game is not in Redis.
register('amend', function(keys, args)
  if redis.call('HEXISTS', keys[1], 'seq') == 0 then return 0 end
  amend(keys[1], args[1], args[2])
  return 1
end, { 'allow-oom' })

-- Removes a game that is safe in the archive, unless it has changed since it was copied. The
-- tombstone's head fits no commit.
-- keys: game, log, view, due, clocks, lobby; args: game id, head, revision of the record, channel
register('retire', function(keys, args)
  local head = redis.call('HMGET', keys[1], 'hash', 'revision')
  if head[1] ~= args[2] or (head[2] or '0') ~= args[3] then return 0 end
  -- Told of a change, every socket would read the archive; most have seen the end already.
  if redis.call('HGET', keys[3], 'hash') ~= head[1] then redis.call('SPUBLISH', args[4], '') end
  -- The record is emptied, not deleted: while its slot moves, a deleted key cannot be written again.
  for _, field in ipairs(redis.call('HKEYS', keys[1])) do
    if field ~= 'hash' then redis.call('HDEL', keys[1], field) end
  end
  redis.call('HSET', keys[1], 'hash', 'archived')
  redis.call('UNLINK', keys[2], keys[3])
  redis.call('EXPIRE', keys[1], TOMBSTONE_SECONDS)
  redis.call('ZREM', keys[4], args[1])
  redis.call('SREM', keys[5], args[1])
  redis.call('ZREM', keys[6], args[1])
  return 1
end, { 'allow-oom' })

-- keys: the stream, dead; args: group, entry id, whether to delete it, then the letter's fields
register('bury', function(keys, args)
  redis.call('XADD', keys[2], 'MAXLEN', '~', MAX_DEAD_LETTERS, '*', unpack(args, 4))
  redis.call('XACK', keys[1], args[1], args[2])
  if args[3] == '1' then redis.call('XDEL', keys[1], args[2]) end
end)
