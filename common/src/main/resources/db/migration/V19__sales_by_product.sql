-- Finds the sales that have a product. The statement can be repeated, since a start can be cut off after it.
SET @ddl = IF(EXISTS (SELECT 1 FROM information_schema.statistics WHERE table_schema = DATABASE()
                      AND table_name = 'sale_items' AND index_name = 'by_sku'), 'DO 0',
  'ALTER TABLE sale_items ADD INDEX by_sku (sku)');
PREPARE ddl FROM @ddl;
EXECUTE ddl;
