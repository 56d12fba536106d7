local MAX_DEAD_LETTERS = 10000

-- Moves an entry that a service cannot handle from its stream to the partition's dead letters.
register('dead_letter', function(call)
  redis.call('XADD', call.dead_letters, 'MAXLEN', '~', MAX_DEAD_LETTERS, '*',
    'service', call.source.group, 'error', call.error, 'entry', call.entry_json)
  acknowledge(call.source, { call.entry_id })
end)
