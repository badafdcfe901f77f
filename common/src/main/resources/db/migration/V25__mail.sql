-- Every statement can be repeated, since MySQL commits each one and a start can be cut off between two.

-- The mails that wait for a later time. PlannedMail.java explains the columns. A row has no address and no text.
-- bulk is true for the mails about lost tickets, which go after all others.
CREATE TABLE IF NOT EXISTS planned_mails (
  id       VARCHAR(64) PRIMARY KEY,
  kind     VARCHAR(16) NOT NULL,
  order_id VARCHAR(128) NOT NULL,
  sale_id  VARCHAR(64) NOT NULL,
  buyer_id VARCHAR(128) NOT NULL,
  detail   MEDIUMTEXT NOT NULL,
  since_ms BIGINT NOT NULL,
  due_ms   BIGINT NOT NULL,
  bulk     BOOLEAN NOT NULL,
  INDEX by_due (bulk, due_ms)
) CHARSET utf8mb4 COLLATE ${exact_collation};

-- The newest mails of a demo that has no mail server.
CREATE TABLE IF NOT EXISTS demo_mails (
  seq       BIGINT AUTO_INCREMENT PRIMARY KEY,
  id        VARCHAR(64) NOT NULL UNIQUE,
  at_ms     BIGINT NOT NULL,
  buyer_id  VARCHAR(128) NOT NULL,
  recipient VARCHAR(254) NOT NULL,
  subject   TEXT NOT NULL,
  body      MEDIUMTEXT NOT NULL
) CHARSET utf8mb4 COLLATE ${exact_collation};
