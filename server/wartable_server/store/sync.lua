-- The compare-and-set, for a batch of documents. Each is one hash:
--   format, id            the version of the stored form, and the id of the latest commit
--   kind                  room, tournament or closed
--   table, archive, play  the document itself
--   archive_id            the commit that last wrote `archive`
--   reserved              "MILLISECONDS SERVER": until when only that server may write
--   after:ID              while servers share it: the id of the next commit, then its updates
--   trail                 the ids that have such an entry, oldest first
-- Those that were where their caller thought get no reply. The others get {position, what}, and
-- if they have 'moved': id, kind, table, archive or nil if unchanged, play, missed updates or nil.
-- One in another format comes 'whole', for the caller to lift or to leave alone.

local FORMAT, ID_BYTES, LOG_LENGTH = ARGV[1], 8, 32
local SENDS_HINTS, RESERVED_MS = ARGV[2] == '1', 1000
local FIELDS = {format = 1, id = 1, kind = 1, table = 1, archive = 1, archive_id = 1, play = 1, trail = 1}
local replies, hints = {}, {}

local function trim_log(key, trail, length)
  while #trail > length * ID_BYTES do
    redis.call('HDEL', key, 'after:' .. trail:sub(1, ID_BYTES))
    trail = trail:sub(ID_BYTES + 1)
  end
  redis.call('HSET', key, 'trail', trail)
end

local function given(value) return value and value ~= '' end

local function write(key, trail, known, new, play, ttl_s, kind, room_table, archive, peers, updates)
  if given(room_table) then
    redis.call('HSET', key, 'format', FORMAT, 'kind', kind, 'id', new, 'table', room_table, 'play', play)
  else
    redis.call('HSET', key, 'id', new, 'play', play)
  end
  if given(archive) then redis.call('HSET', key, 'archive', archive, 'archive_id', new) end
  if ttl_s == '-1' then
    redis.call('PERSIST', key)
  elseif ttl_s and ttl_s ~= '0' then
    redis.call('EXPIRE', key, ttl_s)
  end
  if given(peers) and given(updates) and kind ~= 'closed' then
    redis.call('HSET', key, 'after:' .. known, new .. updates)
    trim_log(key, trail .. known, LOG_LENGTH)
  elseif trail ~= '' then
    trim_log(key, trail, 0)
  end
  if given(peers) then
    for peer in peers:gmatch('%S+') do
      hints[peer] = hints[peer] or {'changed'}
      table.insert(hints[peer], key:match('{(.*)}'))
    end
  end
end

-- The updates from one commit to another, and whether the archive is sure to be the same in both.
local function missed(key, from, to, archive_id)
  local updates, has_same_archive = {}, from ~= ''
  while from ~= to do
    local entry = #updates < LOG_LENGTH and redis.call('HGET', key, 'after:' .. from)
    if not entry then return false, false end
    from = entry:sub(1, ID_BYTES)
    has_same_archive = has_same_archive and from ~= archive_id
    table.insert(updates, entry:sub(ID_BYTES + 1))
  end
  return updates, has_same_archive
end

-- What an older format had beside today's fields goes only once those are safely written.
local function rewrite(key, known, ...)
  local old = redis.call('HGETALL', key)
  write(key, '', known, ...)
  if redis.call('HEXISTS', key, 'after:' .. known) == 0 then redis.call('HDEL', key, 'trail') end
  for i = 1, #old, 2 do
    if not FIELDS[old[i]] and old[i] ~= 'after:' .. known then redis.call('HDEL', key, old[i]) end
  end
end

-- Some services refuse TIME in a script, and the servers' clocks may disagree. So Redis's clock is
-- read off the key: how long is it until a given date? Its own expiry is then put back.
local function now_ms(key)
  local FAR_MS, left_ms = 9e13, redis.call('PTTL', key)
  redis.call('PEXPIREAT', key, string.format('%.0f', FAR_MS))
  local now = FAR_MS - redis.call('PTTL', key)
  if left_ms < 0 then
    redis.call('PERSIST', key)
  else  -- Not so soon that the key would vanish under this script.
    redis.call('PEXPIREAT', key, string.format('%.0f', now + math.max(left_ms, 100)))
  end
  return now
end

-- A reservation is for fairness alone, so a clock that jumps merely ends it.
local function holder_of(key, reserved)
  local until_ms, server = reserved:match('^(%d+) (.+)')
  local left_ms = until_ms and until_ms - now_ms(key) or 0
  return left_ms > 0 and left_ms <= RESERVED_MS and server
end

local function sync(position, key, known, contender, new, ...)
  local head = redis.pcall('HMGET', key, 'id', 'format', 'trail', 'reserved')
  local id, format, reserved = head[1] or '', head[2] or '', head[4]
  local is_absent = id == '' and format == ''
  if head.err or (is_absent and redis.call('EXISTS', key) == 1) then
    return {position, 'unreadable'}
  end
  local is_ours = id ~= '' and (format == FORMAT or (tonumber(format) or math.huge) < tonumber(FORMAT))
  if id == known and (is_ours or is_absent) then
    if reserved then
      if reserved:match(' (.+)') ~= contender and holder_of(key, reserved) then
        return new and {position, 'reserved'} or nil
      end
      redis.call('HDEL', key, 'reserved')
    end
    if new and (format == FORMAT or is_absent) then
      write(key, head[3] or '', known, new, ...)
    elseif new then
      rewrite(key, known, new, ...)
    end
    return nil
  end
  if is_absent then return {position, 'gone'} end
  -- Something on the way has sent this call twice, and the first one landed.
  if new and (id == new or redis.call('HEXISTS', key, 'after:' .. new) == 1) then
    return nil
  end
  if contender ~= '' and is_ours and not (reserved and holder_of(key, reserved)) then
    redis.call('HSET', key, 'reserved', string.format('%.0f %s', now_ms(key) + RESERVED_MS, contender))
  end
  if format ~= FORMAT then return {position, 'whole', redis.call('HGETALL', key)} end
  local parts = redis.call('HMGET', key, 'table', 'play', 'archive_id', 'kind')
  local updates, has_same_archive = missed(key, known, id, parts[3])
  local archive = not has_same_archive and (redis.call('HGET', key, 'archive') or '')
  return {position, 'moved', id, parts[4] or '', parts[1] or '', archive, parts[2] or '', updates}
end

local last = 2
for position, key in ipairs(KEYS) do
  last = last + 1
  local head = ARGV[last]
  if #head > 2 * ID_BYTES then  -- A move: the known id, the new one, and `play`.
    local known, new = head:sub(1, ID_BYTES), head:sub(ID_BYTES + 1, 2 * ID_BYTES)
    replies[#replies + 1] = sync(position, key, known, '', new, head:sub(2 * ID_BYTES + 1))
  else  -- The number of arguments that this document has.
    replies[#replies + 1] = sync(position, key, unpack(ARGV, last + 1, last + head))
    last = last + head
  end
end
for peer, words in pairs(SENDS_HINTS and hints or {}) do
  -- Only a hint, so a failure must not spoil the commits above.
  redis.pcall('PUBLISH', 'wartable:inbox:' .. peer, table.concat(words, ' '))
end
return replies
