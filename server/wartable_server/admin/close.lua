-- Leaves a marker in place of a document, and returns all that the hash held. The DEL comes first,
-- which also lets it run on a Redis that is full.

local key, ttl_s = KEYS[1], ARGV[1]
local old = redis.pcall('HGETALL', key)
redis.call('DEL', key)
redis.call('HSET', key, unpack(ARGV, 2))
redis.call('EXPIRE', key, ttl_s)
return old.err and {} or old
