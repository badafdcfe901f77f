-- A cart's order has 'cart' for its sale_id, and its lines here as JSON; its sku, quantity and unit_price are empty.
ALTER TABLE orders ADD COLUMN cart_lines TEXT;

-- The owner is 'u:' and the token's sub. Guests' carts are not stored. Coupon codes are separated by commas.
CREATE TABLE carts (
    owner     VARCHAR(130) PRIMARY KEY,
    version   BIGINT NOT NULL,
    checkouts INT NOT NULL,
    coupons   TEXT NOT NULL
) CHARSET utf8mb4 COLLATE ${exact_collation};

CREATE TABLE cart_items (
    owner    VARCHAR(130) NOT NULL,
    sku      VARCHAR(64) NOT NULL,
    quantity INT NOT NULL,
    selected BOOLEAN NOT NULL,
    added_ms BIGINT NOT NULL,
    PRIMARY KEY (owner, sku)
) CHARSET utf8mb4 COLLATE ${exact_collation};

-- The nth checkout of a cart. Two devices that saw the same cart ask for the same n, and only one gets it.
CREATE TABLE cart_checkouts (
    owner    VARCHAR(130) NOT NULL,
    n        INT NOT NULL,
    order_id VARCHAR(64) NOT NULL,
    swept    BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (owner, n),
    INDEX by_swept (swept)
) CHARSET utf8mb4 COLLATE ${exact_collation};
