# Redis, the coordinator and workers on one machine. docs/deployment.md has the details.
#
#   printf 'REDIS_PASSWORD=%s\nKNIGHTLIFE_TOKEN=%s\n' $(openssl rand -hex 24) $(openssl rand -hex 24) > .env
#   docker compose up --build --detach --scale worker=4

name: knightlife

x-knightlife: &knightlife
  build:
    context: .
    dockerfile: infra/Dockerfile
  init: true
  restart: unless-stopped

services:
  redis:
    image: redis:7.4-alpine
    command: [redis-server, /etc/redis.conf, --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD}
    volumes:
      - ./infra/redis.conf:/etc/redis.conf:ro
    ports:
      - ${REDIS_ADDRESS:-127.0.0.1}:6379:6379
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 5s
    restart: unless-stopped

  coordinator:
    <<: *knightlife
    command: [coordinator, --host, 0.0.0.0, --port, "7878"]
    environment:
      KNIGHTLIFE_REDIS: redis://:${REDIS_PASSWORD}@redis:6379
      KNIGHTLIFE_TOKEN: ${KNIGHTLIFE_TOKEN:?set it in .env}
    volumes:
      - ledger:/home/node/data
    ports:
      - ${COORDINATOR_ADDRESS:-127.0.0.1}:7878:7878
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:7878/healthz').then((r) => process.exit(r.ok ? 0 : 1))"]
      interval: 10s
    depends_on:
      redis:
        condition: service_healthy

  worker:
    <<: *knightlife
    command: [worker, --threads, "${WORKER_THREADS:-1}"]
    environment:
      KNIGHTLIFE_REDIS: redis://:${REDIS_PASSWORD}@redis:6379
    depends_on:
      redis:
        condition: service_healthy

volumes:
  ledger:
