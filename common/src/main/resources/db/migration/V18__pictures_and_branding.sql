-- Every statement can be repeated, since MySQL commits each one and a start can be cut off between two.

-- One row for each size of a picture. id: a hash of the uploaded file. width: the size's name, as in the URL.
CREATE TABLE IF NOT EXISTS pictures (
  id           CHAR(32) NOT NULL,
  width        SMALLINT NOT NULL,
  content_type VARCHAR(16) NOT NULL,
  content      MEDIUMBLOB NOT NULL,
  PRIMARY KEY (id, width)
) CHARSET utf8mb4 COLLATE ${exact_collation};

-- It has one row. document: the JSON of /admin/shop.
CREATE TABLE IF NOT EXISTS branding (
  id       TINYINT PRIMARY KEY,
  document MEDIUMTEXT NOT NULL
) CHARSET utf8mb4 COLLATE ${exact_collation};

INSERT IGNORE INTO branding (id, document) VALUES (1, '{}');
