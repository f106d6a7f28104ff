# The bot, its workers and PostgreSQL. Put CLOZEBOT_TOKEN and POSTGRES_PASSWORD in .env.
name: clozebot

x-clozebot: &clozebot
  build: .
  restart: unless-stopped
  init: true
  volumes:
    - data:/data

x-database: &database
  CLOZEBOT_DATABASE_URL: postgresql://clozebot@database/clozebot
  PGPASSWORD: ${POSTGRES_PASSWORD:?put a password in .env}

services:
  database:
    image: postgres:15
    restart: unless-stopped
    # A terse log leaves out the rows that errors quote.
    command: [postgres, -c, log_error_verbosity=terse]
    environment:
      POSTGRES_USER: clozebot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a password in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=clozebot]
      interval: 5s

  # Downloads and converts the models once, for all the others.
  setup:
    <<: *clozebot
    restart: "no"
    command: [clozebot, setup, --judge]

  bot:
    <<: *clozebot
    command: [clozebot, run, --no-worker]
    env_file: .env
    environment:
      <<: *database
      CLOZEBOT_TOKEN: ${CLOZEBOT_TOKEN:?put the token from @BotFather in .env}
      CLOZEBOT_STATUS_PORT: 9464
    depends_on:
      database: { condition: service_healthy }
      setup: { condition: service_completed_successfully }
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:9464/healthz')"]
      interval: 10s
      start_period: 2m

  worker:
    <<: *clozebot
    command: [clozebot, worker]
    env_file: .env
    environment:
      <<: *database
      CLOZEBOT_TOKEN: ""
      CLOZEBOT_WEBHOOK_URL: ""
      CLOZEBOT_WEBHOOK_SECRET: ""
    depends_on:
      bot: { condition: service_healthy } # It has then migrated the database.

volumes:
  database:
  data:
