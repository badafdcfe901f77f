# Shared by every service. docs/configuration.md lists the variables.
server:
  address: ${DOORBUSTER_BIND:0.0.0.0}
  port: ${DOORBUSTER_PORT:8080}
spring:
  main.banner-mode: "off"
  lifecycle.timeout-per-shutdown-phase: 8s
  data.redis.repositories.enabled: false
management:
  server:
    address: ${DOORBUSTER_BIND:0.0.0.0}
    port: ${DOORBUSTER_MANAGEMENT_PORT:8081}
  endpoints.web.exposure.include: health,prometheus
  endpoint.health.probes.enabled: true
  # An observation per request or Redis command costs more than the work itself; the services keep counters instead.
  observations.enable.all: false
logging.level:
  # A line for each attempt to reach a node that is away; the services log an outage themselves.
  io.lettuce.core: error
