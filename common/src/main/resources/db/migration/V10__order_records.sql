-- Every statement can be repeated, since MySQL commits each one and a start can be cut off between two.

-- as_bought: the titles, promotions and shipping profiles of a cart's order at its checkout, as JSON.
-- shipment: the carrier and tracking number, as JSON.
-- restocked_units and restocked_lines say what refunds have put back: the number of units, and for a cart's order also
-- the units of each SKU, as JSON. If the reason is RESTOCKED, all units are back, whatever these two say.
SET @ddl = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE()
                      AND table_name = 'orders' AND column_name = 'as_bought'), 'DO 0',
  'ALTER TABLE orders ADD COLUMN as_bought MEDIUMTEXT, ADD COLUMN shipment TEXT,
     ADD COLUMN restocked_units INT NOT NULL DEFAULT 0, ADD COLUMN restocked_lines TEXT');
PREPARE ddl FROM @ddl;
EXECUTE ddl;

-- order_lines: the SKUs and quantities that a refund is for, as a JSON array, if the admin named any.
SET @ddl = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE()
                      AND table_name = 'refunds' AND column_name = 'order_lines'), 'DO 0',
  'ALTER TABLE refunds ADD COLUMN order_lines TEXT');
PREPARE ddl FROM @ddl;
EXECUTE ddl;

SET @ddl = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE()
                      AND table_name = 'products' AND column_name = 'merchant_sku'), 'DO 0',
  'ALTER TABLE products ADD COLUMN merchant_sku VARCHAR(128), ADD COLUMN shipping_profile VARCHAR(64),
     ADD COLUMN per_buyer_limit INT');
PREPARE ddl FROM @ddl;
EXECUTE ddl;

SET @ddl = IF(EXISTS (SELECT 1 FROM information_schema.columns WHERE table_schema = DATABASE()
                      AND table_name = 'sale_items' AND column_name = 'merchant_sku'), 'DO 0',
  'ALTER TABLE sale_items ADD COLUMN merchant_sku VARCHAR(128)');
PREPARE ddl FROM @ddl;
EXECUTE ddl;
