-- Called by `platforms/webhooks.py`. A URL that is already registered keeps its id and gets the new
-- events, so a registration may be repeated. Returns the webhook as JSON, or nil if there is no room.
register('register_webhook', function(call)
  local stored = redis.call('HGET', call.webhooks, call.url)
  if not stored and redis.call('HLEN', call.webhooks) >= call.max_webhooks then return false end
  local webhook = stored and cjson.decode(stored) or { id = call.new_id, created_ms = call.now_ms }
  webhook.events = call.events
  local json = cjson.encode(webhook)
  redis.call('HSET', call.webhooks, call.url, json)
  return json
end)
