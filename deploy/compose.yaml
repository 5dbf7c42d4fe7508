# Copy env.example to .env, fill it in, then: docker compose up -d --build
name: powergrid

x-site: &site
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  init: true
  stop_grace_period: 40s
  env_file: .env # so that any setting can go there; those below win
  environment:
    POWERGRID_URL: https://${SITE_HOST:?set SITE_HOST in deploy/.env}
    POWERGRID_SECRET_KEY: ${POWERGRID_SECRET_KEY:?set POWERGRID_SECRET_KEY in deploy/.env}
    POWERGRID_PROXIES: "*" # only the proxy can reach these containers, and it sets the header anew
    DATABASE_URL: postgresql://powergrid:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in deploy/.env}@postgres/powergrid
    REDIS_URL: redis://redis:6379/0
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *site
    deploy:
      replicas: 2
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz?only=database')"]
      start_period: 60s

  worker:
    <<: *site
    command: [worker]
    volumes: ["worker:/data"] # keeps backups, and mail while EMAIL_URL is empty

  beat:
    <<: *site
    command: [beat]

  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment:
      SITE_HOST: ${SITE_HOST}
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: powergrid
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, powergrid]
      interval: 5s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # it holds nothing that the database does not

volumes:
  certificates:
  postgres:
  worker:
