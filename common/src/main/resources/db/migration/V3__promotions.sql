-- The definition is JSON, so that a new type of promotion needs no column. A deleted promotion keeps its row, from
-- which the instances learn of the deletion, and gives up its code.
CREATE TABLE promotions (
  seq                BIGINT AUTO_INCREMENT PRIMARY KEY,
  id                 VARCHAR(64) NOT NULL,
  definition         MEDIUMTEXT NOT NULL,
  code               VARCHAR(64) UNIQUE,
  max_uses           INT,
  max_uses_per_buyer INT,
  uses               BIGINT NOT NULL DEFAULT 0,
  deleted            BOOLEAN NOT NULL DEFAULT FALSE,
  revision           BIGINT NOT NULL,
  created_ms         BIGINT NOT NULL,
  UNIQUE INDEX by_id (id),
  INDEX by_revision (revision),
  INDEX by_deleted (deleted),
  CONSTRAINT uses_not_negative CHECK (uses >= 0)
) CHARSET utf8mb4 COLLATE ${exact_collation};

CREATE TABLE promotion_revision (
  id       INT PRIMARY KEY,
  revision BIGINT NOT NULL
) CHARSET utf8mb4 COLLATE ${exact_collation};

INSERT INTO promotion_revision (id, revision) VALUES (1, 0);

-- A row lasts until its order is cancelled or expires.
CREATE TABLE promotion_uses (
  order_id     VARCHAR(64) NOT NULL,
  promotion_id VARCHAR(64) NOT NULL,
  buyer_id     VARCHAR(128) NOT NULL,
  PRIMARY KEY (order_id, promotion_id),
  INDEX by_buyer (buyer_id, promotion_id)
) CHARSET utf8mb4 COLLATE ${exact_collation};
