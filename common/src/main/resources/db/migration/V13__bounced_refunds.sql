-- Every statement can be repeated, since MySQL commits each one and a start can be cut off between two.

-- bounced: the refund is FAILED now, and was DONE before.
-- failure_reported: the provider has reported a failure of this refund at some time.
-- reported_ms: the newest timestamp among the provider's reports, if any had one.
SET @ddl = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE()
                      AND table_name = 'refunds' AND column_name = 'bounced'), 'DO 0',
  'ALTER TABLE refunds ADD COLUMN bounced BOOLEAN NOT NULL DEFAULT FALSE,
     ADD COLUMN failure_reported BOOLEAN NOT NULL DEFAULT FALSE, ADD COLUMN reported_ms BIGINT');
PREPARE ddl FROM @ddl;
EXECUTE ddl;

UPDATE refunds SET failure_reported = TRUE WHERE status = 'FAILED';

-- in_sandbox: the buyer pressed Pay on the demo's sandbox page.
SET @ddl = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE()
                      AND table_name = 'payments' AND column_name = 'in_sandbox'), 'DO 0',
  'ALTER TABLE payments ADD COLUMN in_sandbox BOOLEAN NOT NULL DEFAULT FALSE');
PREPARE ddl FROM @ddl;
EXECUTE ddl;
