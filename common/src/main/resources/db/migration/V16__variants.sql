-- Every statement can be repeated, since MySQL commits each one and a start can be cut off between two.

-- variant_options: a JSON object such as {"Size":"42"}. more_categories: a JSON array of those after the first.
SET @ddl = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE()
                      AND table_name = 'products' AND column_name = 'variant_group'), 'DO 0',
  'ALTER TABLE products ADD COLUMN variant_group VARCHAR(255), ADD COLUMN variant_options TEXT,
     ADD COLUMN more_categories TEXT, ADD INDEX by_merchant_sku (merchant_sku)');
PREPARE ddl FROM @ddl;
EXECUTE ddl;

SET @ddl = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE()
                      AND table_name = 'sale_items' AND column_name = 'variant_group'), 'DO 0',
  'ALTER TABLE sale_items ADD COLUMN variant_group VARCHAR(255), ADD COLUMN variant_options TEXT');
PREPARE ddl FROM @ddl;
EXECUTE ddl;
