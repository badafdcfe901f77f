spring:
  application.name: cart
  config.import: classpath:doorbuster-runtime.yaml,classpath:doorbuster-ledger.yaml
logging.level:
  # A stack trace every 2 s while the broker is away; the broker package logs that itself.
  org.springframework.amqp.rabbit.listener: "off"
  org.springframework.amqp.rabbit.connection: warn
