services:
  bot:
    build: .
    env_file: .env
    environment:
      # Whatever .env says, the games must be on the volume.
      PANDEMIC_DATABASE: /data/pandemic.db
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 15s

volumes:
  data:
