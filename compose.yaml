# Fixed, so that renaming the folder does not start the bot on a new, empty volume.
name: weathergage

services:
  bot:
    build: .
    extends:
      file: compose.ports.yaml
      service: ports${WEATHERGAGE_WEB_URL:+-for-the-chart}
    # `on-failure` would not start the bot after a reboot. This policy restarts it after any exit,
    # so with a bad token `--hold` has it wait, unhealthy, and not exit to try that token again.
    restart: unless-stopped
    command: ["run", "--hold"]
    init: true
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?Put your bot's token in .env, as docs/hosting.md says}
      WEATHERGAGE_LOG_LEVEL: ${WEATHERGAGE_LOG_LEVEL:-info}
      WEATHERGAGE_WEB_URL: ${WEATHERGAGE_WEB_URL:-}
      WEATHERGAGE_WEB_LISTEN: 0.0.0.0:8080 # in the container; the one in .env says where that is published
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    stop_grace_period: 30s
    logging:
      driver: json-file
      options:
        max-size: 10m
        max-file: "3"

volumes:
  data:
