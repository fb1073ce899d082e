-- The compare-and-set, for a batch of rooms. Each room is one hash:
--   format, id    the version of the stored form, and a random id for the latest commit
--   table, play   the room itself
--   after:ID      while servers share the room: the id of the next commit, then its updates
--   trail         the ids that have such an entry, oldest first
-- Rooms that were where their caller thought get no reply. The others get {position} if they
-- cannot be read, or else {position, id, format, table, play, missed updates or nil}.

local FORMAT, ID_BYTES, LOG_LENGTH, ARGS_A_ROOM = ARGV[1], 8, 32, 7
local replies, hints = {}, {}

local function trim_log(key, trail, length)
  while #trail > length * ID_BYTES do
    redis.call('HDEL', key, 'after:' .. trail:sub(1, ID_BYTES))
    trail = trail:sub(ID_BYTES + 1)
  end
  redis.call('HSET', key, 'trail', trail)
end

local function write(key, trail, known, new, room_table, play, ttl_s, peers, updates)
  if room_table == '' then
    redis.call('HSET', key, 'id', new, 'play', play)
  else
    redis.call('HSET', key, 'format', FORMAT, 'id', new, 'table', room_table, 'play', play)
  end
  redis.call('EXPIRE', key, ttl_s)
  if peers ~= '' then
    redis.call('HSET', key, 'after:' .. known, new .. updates)
    trim_log(key, trail .. known, LOG_LENGTH)
    for peer in peers:gmatch('%S+') do
      hints[peer] = hints[peer] or {'changed'}
      table.insert(hints[peer], key:match('{(.*)}'))
    end
  elseif trail ~= '' then
    trim_log(key, trail, 0)
  end
end

local function missed(key, from, to)
  local updates = {}
  while from ~= to do
    local entry = #updates < LOG_LENGTH and redis.call('HGET', key, 'after:' .. from)
    if not entry then return false end
    from = entry:sub(1, ID_BYTES)
    table.insert(updates, entry:sub(ID_BYTES + 1))
  end
  return updates
end

local function sync(position, key, known, new, ...)
  local head = redis.pcall('HMGET', key, 'id', 'format', 'trail')
  local id, format = head[1] or '', head[2] or ''
  if head.err or (id == '' and format == '' and redis.call('EXISTS', key) == 1) then
    return {position}
  end
  if id == known and format == (id == '' and '' or FORMAT) then
    if new ~= '' then write(key, head[3] or '', known, new, ...) end
    return nil
  end
  -- Something on the way has sent this call twice, and the first one landed.
  if new ~= '' and (id == new or redis.call('HEXISTS', key, 'after:' .. new) == 1) then
    return nil
  end
  local room = redis.call('HMGET', key, 'table', 'play')
  return {position, id, format, room[1] or '', room[2] or '', missed(key, known, id)}
end

for position, key in ipairs(KEYS) do
  local last = 1 + position * ARGS_A_ROOM
  replies[#replies + 1] = sync(position, key, unpack(ARGV, last - ARGS_A_ROOM + 1, last))
end
for peer, words in pairs(hints) do
  -- Only a hint, so a failure must not spoil the commits above.
  redis.pcall('PUBLISH', 'wartable:inbox:' .. peer, table.concat(words, ' '))
end
return replies
