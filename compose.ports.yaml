# compose.yaml takes one of these, so that no port is published unless WEATHERGAGE_WEB_URL is set.
services:
  ports: {}
  ports-for-the-chart:
    ports:
      - ${WEATHERGAGE_WEB_LISTEN:-127.0.0.1:8080}:8080
