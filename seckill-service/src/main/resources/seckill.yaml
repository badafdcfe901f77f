spring:
  application.name: seckill
  config.import: classpath:doorbuster-runtime.yaml,classpath:doorbuster-ledger.yaml
