-- Writes the read models. Called by `readmodels/updates.py`.

-- Adds a game to its API key's list, and drops that key's oldest game if the list is too long.
-- All keys share one sorted set, ordered by member. ';' is the character after ':'.
local function list_for_owner(list, owner, created_ms, game)
  local first, last = '[' .. owner .. ':', '(' .. owner .. ';'
  redis.call('ZADD', list.key, 0, string.format('%s:%013.0f:%s', owner, created_ms, game))
  if redis.call('ZLEXCOUNT', list.key, first, last) > list.max_games then
    redis.call('ZREM', list.key, redis.call('ZRANGEBYLEX', list.key, first, last, 'LIMIT', 0, 1)[1])
  end
end

-- A view is stored if it shows the log's head, or if it is newer than the stored one and shows a
-- commit of this log. So copies may race, and a failover cannot leave a view of lost commits.
local function should_store(call, update, head_hash)
  if update.hash == head_hash then return true end
  local stored_seq = redis.call('HGET', update.view, 'seq')
  if tonumber(stored_seq or 0) >= update.seq then return false end
  if not log_contains(update.log, update.seq, update.hash) then return false end
  -- The stored view is missing and this one is behind. The feed may have no later entry for
  -- the game, so the projection is asked to write the view again.
  if not stored_seq then redis.call('XADD', call.refresh_inbox, '*', 'game', update.game) end
  return true
end

local function store_view(update)
  redis.call('HSET', update.view, 'seq', update.seq, 'hash', update.hash, 'views', update.views)
end

-- Stores and announces views, and updates the lists. With no `source`, nothing is acknowledged and
-- the views are not yet durable: `save_views` does both later.
register('project', function(call)
  for _, update in ipairs(call.updates) do
    local head_hash, owner, unlisted =
      unpack(redis.call('HMGET', update.record, 'hash', 'owner', 'unlisted'))
    local listing = update.listing
    if should_store(call, update, head_hash) then
      if not call.source then in_memory_only() end
      store_view(update)
      redis.call('SPUBLISH', update.channel, update.heading .. update.views)
      durably()
      if listing and listing.in_lobby and not unlisted then
        redis.call('ZADD', call.lobby, listing.created_ms, update.game)
      elseif listing then
        redis.call('ZREM', call.lobby, update.game)
      end
    end
    if listing and owner then list_for_owner(call.owned, owner, listing.created_ms, update.game) end
  end
  if call.source then acknowledge(call.source, call.handled) end
end)

-- Writes views that have been announced already, this time to the disk too.
register('save_views', function(call)
  for _, update in ipairs(call.updates) do
    if should_store(call, update, redis.call('HGET', update.record, 'hash')) then
      -- If Redis has lost the view since, subscribers may have read an older one.
      if redis.call('HGET', update.view, 'hash') ~= update.hash then
        redis.call('SPUBLISH', update.channel, '')
      end
      store_view(update)
    end
  end
  acknowledge(call.source, call.handled)
end)

register('list_for_owner', function(call)
  list_for_owner(call.owned, call.owner, call.created_ms, call.game)
end)
