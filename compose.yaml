# docs/deployment.md explains it. Put POSTGRES_PASSWORD, and any ERGO_ variables, in .env.
x-ergo: &ergo
  build: .
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgresql://ergo:${POSTGRES_PASSWORD:?put it in .env}@postgres/ergo
    REDIS_URL: redis://redis
  volumes: [home:/data]
  depends_on:
    setup: {condition: service_completed_successfully}
    redis: {condition: service_started}

services:
  setup:
    <<: *ergo
    command: ergo rebuild
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}
  web:
    <<: *ergo
    command: >-
      granian portal.asgi:application --interface asginl --no-ws --host 0.0.0.0
      --workers 2 --respawn-failed-workers --workers-kill-timeout 3
    ports: ["127.0.0.1:8000:8000"]
  worker:
    <<: *ergo
    command: celery --app agents worker --queues quick,long
  scheduler:
    <<: *ergo
    command: celery --app agents beat
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: ergo
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    volumes: [database:/var/lib/postgresql/data]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username ergo
      interval: 2s
      retries: 30
  redis:
    image: redis:7
    restart: unless-stopped

volumes:
  home:
  database:
