-- Every statement can be repeated, since MySQL commits each one and a start can be cut off between two.

-- The latest changes to products, from which each inventory instance keeps its search index current.
-- sku: NULL if too many products changed to list them. stamp: random, so that a restored log differs from the lost one.
CREATE TABLE IF NOT EXISTS product_changes (
  revision BIGINT PRIMARY KEY,
  stamp    BIGINT NOT NULL,
  sku      VARCHAR(64)
) CHARSET utf8mb4 COLLATE ${exact_collation};

-- This row is never deleted. Writers lock it to take turns.
INSERT IGNORE INTO product_changes (revision, stamp) VALUES (0, 0);

SET @ddl = IF(EXISTS (SELECT 1 FROM information_schema.statistics WHERE table_schema = DATABASE()
                      AND table_name = 'products' AND index_name = 'by_group'), 'DO 0',
  'ALTER TABLE products ADD INDEX by_group (variant_group)');
PREPARE ddl FROM @ddl;
EXECUTE ddl;
