-- keys: the stream, dead; args: group, entry id, whether to delete it, then the letter's fields
redis.register_function(LIBRARY .. '_bury', function(keys, args)
  redis.call('XADD', keys[2], 'MAXLEN', '~', 10000, '*', unpack(args, 4))
  acknowledge({ stream = keys[1], group = args[1], keep = args[3] ~= '1' }, { args[2] })
end)
