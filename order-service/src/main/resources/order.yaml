spring:
  application.name: order
  config.import: classpath:doorbuster-runtime.yaml,classpath:doorbuster-ledger.yaml
