# A proxy, two servers and a durable Redis. In this folder: docker compose up --build --detach
# With WARTABLE_SITE=war.example.org the proxy gets a certificate and serves HTTPS.

name: wartable

x-server: &server
  build: ..
  restart: unless-stopped
  read_only: true
  tmpfs: [/tmp]  # Workers add up their metrics in files there.
  cap_drop: [ALL]
  environment:
    REDIS_URL: redis://redis:6379
    WARTABLE_TRUSTED_PROXY: &front-subnet 172.29.87.0/24
    WARTABLE_PUBLIC_URL: ${WARTABLE_PUBLIC_URL:-}
    WARTABLE_LOG_FORMAT: json
  networks: [front, back]
  depends_on:
    redis:
      condition: service_healthy

services:
  proxy:
    image: docker.io/library/caddy:2-alpine
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      WARTABLE_SITE: ${WARTABLE_SITE:-:80}
      WARTABLE_SERVERS: server-a:8765 server-b:8765
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]
    depends_on: [server-a, server-b]

  server-a: *server
  server-b: *server

  redis:
    image: docker.io/library/redis:8-alpine
    restart: unless-stopped
    # Every move is on disk before any player hears of it.
    command: [redis-server, --appendonly, "yes", --appendfsync, always, --save, ""]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep PONG]
      interval: 2s
      start_period: 60s
    volumes:
      - games:/data
    networks: [back]

networks:
  front:
    ipam:
      config:
        - subnet: *front-subnet
  # Redis has no password, so only the servers may reach it.
  back:
    internal: true

volumes:
  certificates:
  games:
