local MAX_DEAD_LETTERS = 10000

-- Far longer than the time between two reminders.
local REMEMBER_SECONDS = 7 * 24 * 3600

-- Moves an entry that a service cannot handle from its stream to the partition's dead letters.
-- `call.latest` holds the id of its game's latest dead letter. While that one is there, a reminder
-- is only acknowledged, since another will come anyway. Returns 1 if a dead letter was added.
register('dead_letter', function(call)
  local latest = call.is_reminder and call.latest and redis.call('GET', call.latest)
  local known = latest and redis.call('XRANGE', call.dead_letters, latest, latest)[1]
  if not known then
    latest = redis.call('XADD', call.dead_letters, 'MAXLEN', '~', MAX_DEAD_LETTERS, '*',
      'service', call.source.group, 'error', call.error, 'entry', call.entry_json)
  end
  if call.latest then redis.call('SET', call.latest, latest, 'EX', REMEMBER_SECONDS) end
  acknowledge(call.source, { call.entry_id })
  return known and 0 or 1
end)
