# Shared by the services that use MySQL.
server.tomcat:
  max-connections: 2000
  # Browsers send these unencoded, and the gateway passes them on.
  relaxed-query-chars: "[,]"
  max-keep-alive-requests: -1
  keep-alive-timeout: 60s
  connection-timeout: 10s
  # Room for what the gateway accepts plus what it adds.
  max-http-response-header-size: 16KB
server.max-http-request-header-size: 32KB
spring:
  threads.virtual.enabled: true
  web:
    resources.add-mappings: false
    locale: en
    locale-resolver: fixed
  mvc:
    servlet.load-on-startup: 1
    formcontent.filter.enabled: false
    log-resolved-exception: false
  servlet.multipart.enabled: false
  datasource:
    url: ${DOORBUSTER_MYSQL_URL}
    username: ${DOORBUSTER_MYSQL_USER:}
    password: ${DOORBUSTER_MYSQL_PASSWORD:}
    hikari:
      # PoolShares lets requests have 16 of them at most. An idle service keeps 10.
      maximum-pool-size: 24
      minimum-idle: 10
      idle-timeout: 60000
      connection-timeout: 5000
      transaction-isolation: TRANSACTION_READ_COMMITTED
      connection-init-sql: SET SESSION innodb_lock_wait_timeout = 5
      data-source-properties:
        connectTimeout: 2000
        socketTimeout: 15000
        characterEncoding: UTF-8
        rewriteBatchedStatements: true
        useLocalSessionState: true
        # Each connection remembers how it parsed its last 100 statements of up to 1,024 characters.
        cachePrepStmts: true
        prepStmtCacheSize: 100
        prepStmtCacheSqlLimit: 1024
        # The driver would otherwise find OpenTelemetry on the class path, and call it for every statement.
        openTelemetry: DISABLED
        # With several hosts in the URL: write to whichever answers, stay there, and leave the retrying to the pool.
        failOverReadOnly: false
        secondsBeforeRetrySource: 0
        queriesBeforeRetrySource: 0
        retriesAllDown: 2
        # An error on a read-only server, so that the driver goes on to the next host and nothing is read from a replica.
        sessionVariables: sql_mode=IF(@@read_only OR @@innodb_read_only,'this server is read-only',@@sql_mode)
        exceptionInterceptors: dev.doorbuster.common.ledger.ReadOnlyServers
mybatis-plus:
  global-config:
    banner: false
    # A generated update writes every column, so that a null clears its column.
    db-config.update-strategy: always
  configuration:
    arg-name-based-constructor-auto-mapping: true
    local-cache-scope: statement
logging.level:
  org.springframework.web.servlet.PageNotFound: error
