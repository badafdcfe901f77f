-- Times are milliseconds since the epoch, so that no zone or driver setting can shift or round them.
-- Money is in minor units. Tables cluster on an ascending seq, which is also the cursor of their lists.

CREATE TABLE products (
  seq         BIGINT AUTO_INCREMENT PRIMARY KEY,
  sku         VARCHAR(64) NOT NULL UNIQUE,
  title       VARCHAR(255) NOT NULL,
  price       BIGINT NOT NULL,
  description TEXT,
  image_url   VARCHAR(2048),
  category    VARCHAR(128),
  active      BOOLEAN NOT NULL,
  sale_only   BOOLEAN NOT NULL
) CHARSET utf8mb4 COLLATE ${exact_collation};

CREATE TABLE stock (
  sku       VARCHAR(64) PRIMARY KEY,
  total     BIGINT NOT NULL DEFAULT 0,
  available BIGINT NOT NULL DEFAULT 0,
  allocated BIGINT NOT NULL DEFAULT 0,
  held      BIGINT NOT NULL DEFAULT 0,
  sold      BIGINT NOT NULL DEFAULT 0,
  CONSTRAINT stock_adds_up CHECK (total = available + allocated + held + sold),
  CONSTRAINT stock_not_negative CHECK (available >= 0 AND allocated >= 0 AND held >= 0 AND sold >= 0)
) CHARSET utf8mb4 COLLATE ${exact_collation};

CREATE TABLE stock_movements (
  seq        BIGINT AUTO_INCREMENT PRIMARY KEY,
  sku        VARCHAR(64) NOT NULL,
  kind       VARCHAR(32) NOT NULL,
  sale_id    VARCHAR(16),
  reason     VARCHAR(255),
  available  BIGINT NOT NULL,
  allocated  BIGINT NOT NULL,
  held       BIGINT NOT NULL,
  sold       BIGINT NOT NULL,
  created_ms BIGINT NOT NULL,
  INDEX by_sku (sku),
  INDEX by_sale (sale_id)
) CHARSET utf8mb4 COLLATE ${exact_collation};

CREATE TABLE sales (
  seq                    BIGINT AUTO_INCREMENT PRIMARY KEY,
  id                     VARCHAR(16) NOT NULL UNIQUE,
  campaign               VARCHAR(128),
  per_buyer_limit        INT NOT NULL,
  starts_ms              BIGINT NOT NULL,
  ends_ms                BIGINT NOT NULL,
  payment_window_seconds INT NOT NULL,
  shipping_fee           BIGINT NOT NULL,
  requires_address       BOOLEAN NOT NULL,
  currency               CHAR(3) NOT NULL,
  phase                  VARCHAR(16) NOT NULL,
  version                BIGINT NOT NULL,
  INDEX by_phase (phase, starts_ms),
  INDEX by_campaign (campaign)
) CHARSET utf8mb4 COLLATE ${exact_collation};

CREATE TABLE sale_items (
  sale_id    VARCHAR(16) NOT NULL,
  sku        VARCHAR(64) NOT NULL,
  ordinal    INT NOT NULL,
  title      VARCHAR(255) NOT NULL,
  image_url  VARCHAR(2048),
  price      BIGINT NOT NULL,
  list_price BIGINT NOT NULL,
  stocked    BIGINT NOT NULL DEFAULT 0,
  withdrawn  BIGINT NOT NULL DEFAULT 0,
  remaining  BIGINT NOT NULL DEFAULT 0,
  returned   BIGINT NOT NULL DEFAULT 0,
  PRIMARY KEY (sale_id, sku),
  CONSTRAINT sale_not_oversold CHECK (remaining >= 0 AND withdrawn + remaining + returned <= stocked)
) CHARSET utf8mb4 COLLATE ${exact_collation};

CREATE TABLE sale_withdrawals (
  seq          BIGINT AUTO_INCREMENT PRIMARY KEY,
  id           VARCHAR(64) NOT NULL UNIQUE,
  sale_id      VARCHAR(16) NOT NULL,
  sale_version BIGINT NOT NULL,
  status       VARCHAR(16) NOT NULL,
  sku          VARCHAR(64) NOT NULL,
  quantity     INT NOT NULL,
  created_ms   BIGINT NOT NULL,
  INDEX by_stamp (sale_id, sale_version)
) CHARSET utf8mb4 COLLATE ${exact_collation};

CREATE TABLE orders (
  seq              BIGINT AUTO_INCREMENT PRIMARY KEY,
  id               VARCHAR(64) NOT NULL UNIQUE,
  sale_id          VARCHAR(16) NOT NULL,
  sale_version     BIGINT NOT NULL,
  buyer_id         VARCHAR(128) NOT NULL,
  status           VARCHAR(16) NOT NULL,
  reason           VARCHAR(32),
  sku              VARCHAR(64) NOT NULL,
  quantity         INT NOT NULL,
  unit_price       BIGINT NOT NULL,
  shipping_fee     BIGINT NOT NULL,
  currency         CHAR(3) NOT NULL,
  shipping_address TEXT,
  pay_by_ms        BIGINT,
  paid_ms          BIGINT,
  created_ms       BIGINT NOT NULL,
  updated_ms       BIGINT NOT NULL,
  INDEX by_stamp (sale_id, sale_version),
  INDEX by_buyer (buyer_id, sale_id),
  INDEX by_deadline (status, pay_by_ms)
) CHARSET utf8mb4 COLLATE ${exact_collation};

-- A provider may report a payment that we never started, for an order that we do not know: hence no foreign keys.
CREATE TABLE payments (
  seq          BIGINT AUTO_INCREMENT PRIMARY KEY,
  id           VARCHAR(128) NOT NULL UNIQUE,
  order_id     VARCHAR(128) NOT NULL,
  status       VARCHAR(16) NOT NULL,
  amount       BIGINT NOT NULL,
  currency     CHAR(3) NOT NULL,
  provider_ref VARCHAR(255),
  created_ms   BIGINT NOT NULL,
  updated_ms   BIGINT NOT NULL,
  INDEX by_order (order_id)
) CHARSET utf8mb4 COLLATE ${exact_collation};

CREATE TABLE refunds (
  seq        BIGINT AUTO_INCREMENT PRIMARY KEY,
  id         VARCHAR(64) NOT NULL UNIQUE,
  order_id   VARCHAR(128) NOT NULL,
  payment_id VARCHAR(128) NOT NULL,
  amount     BIGINT NOT NULL,
  currency   CHAR(3) NOT NULL,
  reason     VARCHAR(32) NOT NULL,
  status     VARCHAR(16) NOT NULL,
  created_ms BIGINT NOT NULL,
  updated_ms BIGINT NOT NULL,
  INDEX by_order (order_id),
  INDEX by_payment (payment_id),
  INDEX by_status (status)
) CHARSET utf8mb4 COLLATE ${exact_collation};

CREATE TABLE idempotency_keys (
  id          CHAR(32) PRIMARY KEY,
  fingerprint CHAR(32) NOT NULL,
  result_id   VARCHAR(128),
  created_ms  BIGINT NOT NULL,
  INDEX by_age (created_ms)
) CHARSET utf8mb4 COLLATE ${exact_collation};

CREATE TABLE switches (
  name    VARCHAR(64) PRIMARY KEY,
  enabled BOOLEAN NOT NULL
) CHARSET utf8mb4 COLLATE ${exact_collation};

INSERT INTO switches (name, enabled) VALUES ('writer.paused', FALSE);
