spring:
  application.name: inventory
  config.import: classpath:doorbuster-runtime.yaml,classpath:doorbuster-ledger.yaml
