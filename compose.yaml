# PostgreSQL, a server and two workers. See docs/server/operating.md#docker.
name: ensayo

x-ensayo: &ensayo
  build: .
  init: true
  restart: unless-stopped
  stop_grace_period: 20s
  environment:
    ENSAYO_DATABASE: postgres://ensayo@postgres/ensayo
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    ENSAYO_SECRET: ${ENSAYO_SECRET:?Set ENSAYO_SECRET in .env, and keep a copy elsewhere}
  depends_on:
    postgres:
      condition: service_healthy

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: ensayo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the image first starts a temporary server that has only a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, ensayo]
      interval: 2s
      retries: 30

  server:
    <<: *ensayo
    command: [serve, --no-worker, --host, 0.0.0.0, --url, "${ENSAYO_URL:-http://localhost:7420}"]
    ports:
      - 127.0.0.1:7420:7420

  worker:
    <<: *ensayo
    command: [worker]
    deploy:
      replicas: 2
    healthcheck:
      disable: true # a worker listens on no port

volumes:
  postgres:
