local MAX_DEAD_LETTERS = 10000

-- Moves an entry that a service cannot handle from its stream to the partition's dead letters.
register('dead_letter', function(args)
  redis.call('XADD', args.dead_letters, 'MAXLEN', '~', MAX_DEAD_LETTERS, '*',
    'service', args.source.group, 'error', args.error, 'entry', args.entry_json)
  acknowledge(args.source, { args.entry_id })
end)
