# One machine: the team server and its PostgreSQL. Put the settings in deploy/.env, and a TLS proxy in front.
name: rubber-duck

services:
  server:
    build: ..
    restart: unless-stopped
    read_only: true
    stop_grace_period: 35s
    ports:
      - "127.0.0.1:8080:8080"
    env_file: .env
    environment:
      DATABASE_URL: postgres://duck:${POSTGRES_PASSWORD:?Set it in deploy/.env}@database/duck
      RUBBER_DUCK_PROXY_HOPS: ${RUBBER_DUCK_PROXY_HOPS:-1}
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: duck
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env}
    volumes:
      - sessions:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, duck]
      interval: 2s
      retries: 30

volumes:
  sessions:
