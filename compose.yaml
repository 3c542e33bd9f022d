services:
  bot:
    build: .
    env_file: .env
    environment:
      # Whatever .env says, the games must be on the volume.
      PANDEMIC_DATABASE: /data/pandemic.db
      # For Caddy. The bot listens only with PANDEMIC_WEB_URL, and this port is not published.
      PANDEMIC_WEB_HOST: 0.0.0.0
      PANDEMIC_WEB_PORT: 8080
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 15s

  caddy:
    profiles: [web]
    image: caddy:2
    environment:
      PANDEMIC_WEB_URL: ${PANDEMIC_WEB_URL:-}
      UPSTREAM: bot:8080
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  data:
  certificates:
