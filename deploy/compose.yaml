# From the checkout, with TELEGRAM_BOT_TOKEN and POSTGRES_PASSWORD in .env:
#   docker compose --env-file .env -f deploy/compose.yaml up -d --scale bot=2
name: cronogram

services:
  bot:
    build: ..
    env_file: ../.env
    environment:
      DATABASE_URL: postgresql://cronogram@database/cronogram
      # Outside the URL, so that no character of it needs escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
      MONITOR_LISTEN: 0.0.0.0:9090
      WEBHOOK_LISTEN: 0.0.0.0:8080
    volumes:
      - backups:/data  # The bot writes one before it migrates the database.
    depends_on:
      database:
        condition: service_healthy
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:9090/health')"]
      interval: 30s
      start_period: 30s
    restart: unless-stopped
    stop_grace_period: 20s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: cronogram
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=cronogram]
      interval: 5s
    restart: unless-stopped

volumes:
  backups:
  database:
