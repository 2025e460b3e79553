# Set-up: docs/operate.md
name: ghsync

services:
  ghsync:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      GHSYNC_DATABASE_URL: ${GHSYNC_DATABASE_URL:?Set it in deploy/.env}
      GHSYNC_NOTIFY_URL: ${GHSYNC_NOTIFY_URL:-}
      TZ: ${TZ:-UTC}
    ports:
      - 127.0.0.1:3000:3000 # the UI has no login
    volumes:
      - home:/var/lib/ghsync
    init: true
    restart: unless-stopped
    stop_grace_period: 2m

volumes:
  home:
