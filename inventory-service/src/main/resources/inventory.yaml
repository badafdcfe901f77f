spring:
  application.name: inventory
  config.import: classpath:doorbuster-runtime.yaml,classpath:doorbuster-ledger.yaml
# Tomcat reads a refused import to its end. Otherwise the sender would see a reset connection instead of the answer.
server.tomcat.max-swallow-size: 65MB
