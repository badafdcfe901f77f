spring:
  application.name: cart
  config.import: classpath:doorbuster-runtime.yaml,classpath:doorbuster-ledger.yaml
