-- Every statement can be repeated, since MySQL commits each one and a start can be cut off between two.

-- shipped says whether the order has a shipment. It joins an index that is there already, so that an order costs no
-- more to store than before. MySQL builds that index while orders are being written.
SET @ddl = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE()
                      AND table_name = 'orders' AND column_name = 'shipped'), 'DO 0',
  'ALTER TABLE orders ADD COLUMN shipped BOOLEAN NOT NULL DEFAULT FALSE');
PREPARE ddl FROM @ddl;
EXECUTE ddl;

SET @ddl = IF(EXISTS (SELECT 1 FROM information_schema.statistics WHERE table_schema = DATABASE()
                      AND table_name = 'orders' AND index_name = 'by_status' AND column_name = 'shipped'), 'DO 0',
  'ALTER TABLE orders DROP INDEX by_status, ADD INDEX by_status (status, shipped)');
PREPARE ddl FROM @ddl;
EXECUTE ddl;

-- The search index. The order service fills it in the background, also for the orders that are there already.
-- A term is the hash of something that finds an order, such as a word of the recipient's name. seq is the order's.
CREATE TABLE IF NOT EXISTS search_terms (
  term BIGINT NOT NULL,
  seq  BIGINT NOT NULL,
  PRIMARY KEY (term, seq)
);

-- The same terms by order, as eight bytes each. They say which rows to delete when an order changes.
CREATE TABLE IF NOT EXISTS search_orders (
  seq   BIGINT PRIMARY KEY,
  terms BLOB NOT NULL
);

-- The earliest and the latest creation time in each block of 1,000 orders. A block is seq divided by 1,000.
CREATE TABLE IF NOT EXISTS search_times (
  block    BIGINT PRIMARY KEY,
  first_ms BIGINT NOT NULL,
  last_ms  BIGINT NOT NULL
);

-- The orders whose terms one transaction has changed, as a JSON array of their ids.
CREATE TABLE IF NOT EXISTS search_queue (
  seq       BIGINT AUTO_INCREMENT PRIMARY KEY,
  size      INT NOT NULL,
  order_ids MEDIUMTEXT NOT NULL
) CHARSET utf8mb4 COLLATE ${exact_collation};

-- One row: the ranges of seq that the index has not read yet, as JSON, or NULL for all. Its lock guards the index.
CREATE TABLE IF NOT EXISTS search_progress (
  id     TINYINT PRIMARY KEY,
  unread MEDIUMTEXT
) CHARSET utf8mb4 COLLATE ${exact_collation};

INSERT IGNORE INTO search_progress (id) VALUES (1);

-- The latest e-mail address in the token of a buyer who has an order. It compares in any case.
CREATE TABLE IF NOT EXISTS buyer_emails (
  buyer_id VARCHAR(128) PRIMARY KEY,
  email    VARCHAR(254) COLLATE utf8mb4_general_ci NOT NULL,
  INDEX by_email (email)
) CHARSET utf8mb4 COLLATE ${exact_collation};

-- The erasures of the last days, by a hash of the buyer's id. A cart with a version up to cart_version is never stored.
-- anonymous_id is set only until the erasure is complete. The event batches below events_below are still to be searched.
CREATE TABLE IF NOT EXISTS erasures (
  buyer_hash   CHAR(32) PRIMARY KEY,
  anonymous_id VARCHAR(128),
  events_below BIGINT NOT NULL DEFAULT 0,
  cart_version BIGINT NOT NULL DEFAULT 0,
  started_ms   BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE ${exact_collation};
