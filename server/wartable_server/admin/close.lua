-- Leaves a marker in place of a document, and returns what that held: id, format, table, extras,
-- play. The DEL comes first, which also lets it run on a Redis that is full.

local key, closed_format, new_id, tables, ttl_s = KEYS[1], unpack(ARGV)
local old = redis.pcall('HMGET', key, 'id', 'format', 'table', 'extras', 'play')
redis.call('DEL', key)
redis.call('HSET', key, 'format', closed_format, 'id', new_id, 'tables', tables)
redis.call('EXPIRE', key, ttl_s)
return old.err and {} or old
