-- Every statement can be repeated, since MySQL commits each one and a start can be cut off between two.

-- order_id is the order that has used the code. It is cleared if that order is cancelled or expires.
-- The lock on the promotion's row guards it.
CREATE TABLE IF NOT EXISTS promotion_codes (
  seq           BIGINT AUTO_INCREMENT PRIMARY KEY,
  code          VARCHAR(32) NOT NULL,
  promotion_seq BIGINT NOT NULL,
  order_id      VARCHAR(64),
  UNIQUE INDEX by_code (code),
  INDEX by_promotion (promotion_seq),
  INDEX by_order (order_id, promotion_seq)
) CHARSET utf8mb4 COLLATE ${exact_collation};

-- codes: how many rows the promotion has in promotion_codes.
SET @ddl = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE()
                      AND table_name = 'promotions' AND column_name = 'codes'), 'DO 0',
  'ALTER TABLE promotions ADD COLUMN codes INT NOT NULL DEFAULT 0');
PREPARE ddl FROM @ddl;
EXECUTE ddl;

-- fingerprint: a hash of the total and the address that the checkout was sent with, if it had an address.
-- A retry is compared with it, since the order's own address and fee can change.
SET @ddl = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE()
                      AND table_name = 'cart_checkouts' AND column_name = 'fingerprint'), 'DO 0',
  'ALTER TABLE cart_checkouts ADD COLUMN fingerprint CHAR(32)');
PREPARE ddl FROM @ddl;
EXECUTE ddl;
