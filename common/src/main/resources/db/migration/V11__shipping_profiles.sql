-- Every statement can be repeated, since MySQL commits each one and a start can be cut off between two.

-- rates: a JSON array of {countries, fee, freeOver}, in the order in which they are tried.
CREATE TABLE IF NOT EXISTS shipping_profiles (
  name  VARCHAR(64) PRIMARY KEY,
  rates MEDIUMTEXT NOT NULL
) CHARSET utf8mb4 COLLATE ${exact_collation};

SET @ddl = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE()
                      AND table_name = 'sales' AND column_name = 'shipping_profile'), 'DO 0',
  'ALTER TABLE sales ADD COLUMN shipping_profile VARCHAR(64)');
PREPARE ddl FROM @ddl;
EXECUTE ddl;
