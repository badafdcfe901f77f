<!-- One log for the tests and for all services that run inside their JVM. -->
<configuration>
  <appender name="file" class="ch.qos.logback.core.FileAppender">
    <file>${doorbuster.home}/system-tests/target/logs/services.log</file>
    <encoder>
      <pattern>%date{HH:mm:ss.SSS} %level [%thread] %X{requestId} %logger{30}: %message%n</pattern>
    </encoder>
  </appender>
  <logger name="dev.doorbuster" level="INFO"/>
  <root level="WARN">
    <appender-ref ref="file"/>
  </root>
</configuration>
