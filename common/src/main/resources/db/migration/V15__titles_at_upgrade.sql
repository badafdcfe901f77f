-- Every statement can be repeated, since MySQL commits each one and a start can be cut off between two.

-- Until now a cart's order did not keep its titles. The best that is known of them is what the products are called at
-- this upgrade. This copy never changes, so renaming a product later changes no order.
CREATE TABLE IF NOT EXISTS titles_at_upgrade (
  sku   VARCHAR(64) PRIMARY KEY,
  title VARCHAR(255) NOT NULL
) CHARSET utf8mb4 COLLATE ${exact_collation};

INSERT IGNORE INTO titles_at_upgrade (sku, title)
SELECT sku, title FROM products WHERE EXISTS (SELECT 1 FROM orders WHERE sale_id = 'cart');
