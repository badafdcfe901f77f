CREATE TABLE `cart_checkouts` (
  `owner` varchar(130) COLLATE EXACT_COLLATION NOT NULL,
  `n` int NOT NULL,
  `order_id` varchar(64) COLLATE EXACT_COLLATION NOT NULL,
  `swept` tinyint(1) NOT NULL DEFAULT '0',
  PRIMARY KEY (`owner`,`n`),
  KEY `by_swept` (`swept`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `cart_checkouts` VALUES ('u:cy',1,'cart-372751730aff1f159558ebea96403772',1);
CREATE TABLE `cart_items` (
  `owner` varchar(130) COLLATE EXACT_COLLATION NOT NULL,
  `sku` varchar(64) COLLATE EXACT_COLLATION NOT NULL,
  `quantity` int NOT NULL,
  `selected` tinyint(1) NOT NULL,
  `added_ms` bigint NOT NULL,
  PRIMARY KEY (`owner`,`sku`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `cart_items` VALUES ('u:ann','MUG',2,1,1798566801292);
INSERT INTO `cart_items` VALUES ('u:bob','MUG',2,1,1798566801463);
CREATE TABLE `carts` (
  `owner` varchar(130) COLLATE EXACT_COLLATION NOT NULL,
  `version` bigint NOT NULL,
  `checkouts` int NOT NULL,
  `coupons` text COLLATE EXACT_COLLATION NOT NULL,
  PRIMARY KEY (`owner`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `carts` VALUES ('u:ann',1798566801425,0,'HELLO');
INSERT INTO `carts` VALUES ('u:bob',1798566801498,0,'HELLO');
INSERT INTO `carts` VALUES ('u:cy',1798566801759,1,'HELLO');
CREATE TABLE `draws` (
  `sale_id` varchar(16) COLLATE EXACT_COLLATION NOT NULL,
  `seed` char(64) COLLATE EXACT_COLLATION NOT NULL,
  `step` varchar(16) COLLATE EXACT_COLLATION NOT NULL,
  `list_hash` char(64) COLLATE EXACT_COLLATION DEFAULT NULL,
  `beacon` varchar(512) COLLATE EXACT_COLLATION DEFAULT NULL,
  PRIMARY KEY (`sale_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `draws` VALUES ('s17a1f17b91490d9','607ce65780fa50f69feb28aab5a66a698c659efe46e63e06e50a5e3d8ff47fd8','DRAWN','4306129c559411d77d02ea239096b4ace216e9ba671d42dc7e2d69cae3d05237',NULL);
INSERT INTO `draws` VALUES ('se9983ead040b62d','953463363af35fe508517498efaa99bdb97fe75ad725b5590e4f1a4aacba8017','OPEN',NULL,NULL);
CREATE TABLE `event_batches` (
  `seq` bigint NOT NULL AUTO_INCREMENT,
  `last_position` bigint DEFAULT NULL,
  `size` int NOT NULL,
  `at_ms` bigint NOT NULL,
  `events` mediumtext COLLATE EXACT_COLLATION NOT NULL,
  PRIMARY KEY (`seq`),
  KEY `by_position` (`last_position`)
) ENGINE=InnoDB AUTO_INCREMENT=17 DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `event_batches` VALUES (1,1,1,1798566788619,'[{\"type\":\"order.created\",\"data\":{\"orderId\":\"s7eefdd24c1ba69b-14641f903182e37e8d050f26e5fafda0\",\"saleId\":\"s7eefdd24c1ba69b\",\"buyerId\":\"ann\",\"total\":800,\"currency\":\"USD\",\"rehearsal\":false}}]');
INSERT INTO `event_batches` VALUES (2,2,1,1798566789276,'[{\"type\":\"order.paid\",\"data\":{\"orderId\":\"s7eefdd24c1ba69b-14641f903182e37e8d050f26e5fafda0\",\"saleId\":\"s7eefdd24c1ba69b\",\"buyerId\":\"ann\",\"total\":800,\"currency\":\"USD\",\"rehearsal\":false}}]');
INSERT INTO `event_batches` VALUES (3,3,1,1798566789373,'[{\"type\":\"refund.due\",\"data\":{\"orderId\":\"s7eefdd24c1ba69b-14641f903182e37e8d050f26e5fafda0\",\"refundId\":\"ref_17eea78665e2f25242d6c9ffc55b7d1e\",\"paymentId\":\"pay_16a3ab7034657bc3eca117da734652e3\",\"amount\":100,\"currency\":\"USD\",\"reason\":\"REQUESTED\",\"rehearsal\":false}}]');
INSERT INTO `event_batches` VALUES (4,4,1,1798566789548,'[{\"type\":\"order.created\",\"data\":{\"orderId\":\"s7eefdd24c1ba69b-e8b693d74a9a3de3ae8fbac38d9c9a31\",\"saleId\":\"s7eefdd24c1ba69b\",\"buyerId\":\"bob\",\"total\":800,\"currency\":\"USD\",\"rehearsal\":false}}]');
INSERT INTO `event_batches` VALUES (5,5,1,1798566789792,'[{\"type\":\"order.created\",\"data\":{\"orderId\":\"s7eefdd24c1ba69b-beeb8d6c8e2c2cd527e092ec902cb602\",\"saleId\":\"s7eefdd24c1ba69b\",\"buyerId\":\"cy\",\"total\":800,\"currency\":\"USD\",\"rehearsal\":false}}]');
INSERT INTO `event_batches` VALUES (6,6,1,1798566790153,'[{\"type\":\"order.cancelled\",\"data\":{\"orderId\":\"s7eefdd24c1ba69b-beeb8d6c8e2c2cd527e092ec902cb602\",\"saleId\":\"s7eefdd24c1ba69b\",\"buyerId\":\"cy\",\"total\":800,\"currency\":\"USD\",\"rehearsal\":false}}]');
INSERT INTO `event_batches` VALUES (7,7,1,1798566790350,'[{\"type\":\"order.created\",\"data\":{\"orderId\":\"s7eefdd24c1ba69b-dd9939e0685635f6641a12477f962e9b\",\"saleId\":\"s7eefdd24c1ba69b\",\"buyerId\":\"dee\",\"total\":800,\"currency\":\"USD\",\"rehearsal\":false}}]');
INSERT INTO `event_batches` VALUES (8,8,1,1798566790770,'[{\"type\":\"order.paid\",\"data\":{\"orderId\":\"s7eefdd24c1ba69b-dd9939e0685635f6641a12477f962e9b\",\"saleId\":\"s7eefdd24c1ba69b\",\"buyerId\":\"dee\",\"total\":800,\"currency\":\"USD\",\"rehearsal\":false}}]');
INSERT INTO `event_batches` VALUES (9,9,1,1798566790853,'[{\"type\":\"refund.due\",\"data\":{\"orderId\":\"s7eefdd24c1ba69b-dd9939e0685635f6641a12477f962e9b\",\"refundId\":\"ref_f39bc05b69cce217f2422fe19bdd687e\",\"paymentId\":\"pay_1102caf61925dae099746e054f661377\",\"amount\":800,\"currency\":\"USD\",\"reason\":\"REQUESTED\",\"rehearsal\":false}}]');
INSERT INTO `event_batches` VALUES (10,10,1,1798566791004,'[{\"type\":\"order.refunded\",\"data\":{\"orderId\":\"s7eefdd24c1ba69b-dd9939e0685635f6641a12477f962e9b\",\"saleId\":\"s7eefdd24c1ba69b\",\"buyerId\":\"dee\",\"total\":800,\"currency\":\"USD\",\"rehearsal\":false}}]');
INSERT INTO `event_batches` VALUES (11,11,1,1798566791222,'[{\"type\":\"order.created\",\"data\":{\"orderId\":\"sf238eef718ead5b-ace3321443ebfc735afabe2fe4780992\",\"saleId\":\"sf238eef718ead5b\",\"buyerId\":\"eve\",\"total\":500,\"currency\":\"USD\",\"rehearsal\":false}}]');
INSERT INTO `event_batches` VALUES (12,12,1,1798566792288,'[{\"type\":\"order.expired\",\"data\":{\"orderId\":\"sf238eef718ead5b-ace3321443ebfc735afabe2fe4780992\",\"saleId\":\"sf238eef718ead5b\",\"buyerId\":\"eve\",\"total\":500,\"currency\":\"USD\",\"rehearsal\":false}}]');
INSERT INTO `event_batches` VALUES (13,13,1,1798566792945,'[{\"type\":\"order.created\",\"data\":{\"orderId\":\"sbd48d9b7c1fccbe-1459dd5526f2a69c1dacd482c8143ea6\",\"saleId\":\"sbd48d9b7c1fccbe\",\"buyerId\":\"ann\",\"total\":500,\"currency\":\"USD\",\"rehearsal\":false}}]');
INSERT INTO `event_batches` VALUES (14,14,1,1798566801091,'[{\"type\":\"order.created\",\"data\":{\"orderId\":\"s17a1f17b91490d9-5dd80277967ebfcf77d9b7ee7018d081\",\"saleId\":\"s17a1f17b91490d9\",\"buyerId\":\"ann\",\"total\":500,\"currency\":\"USD\",\"rehearsal\":false}}]');
INSERT INTO `event_batches` VALUES (15,15,1,1798566801737,'[{\"type\":\"order.created\",\"data\":{\"orderId\":\"cart-372751730aff1f159558ebea96403772\",\"buyerId\":\"cy\",\"total\":3320,\"currency\":\"USD\",\"rehearsal\":false}}]');
INSERT INTO `event_batches` VALUES (16,16,1,1798566802143,'[{\"type\":\"order.created\",\"data\":{\"orderId\":\"s7eefdd24c1ba69b-afae2b357d5bded8b65334ceb67fa2ce\",\"saleId\":\"s7eefdd24c1ba69b\",\"buyerId\":\"fay\",\"total\":800,\"currency\":\"USD\",\"rehearsal\":false}}]');
CREATE TABLE `event_cursors` (
  `name` varchar(32) COLLATE EXACT_COLLATION NOT NULL,
  `position` bigint NOT NULL DEFAULT '0',
  `busy_until_ms` bigint NOT NULL DEFAULT '0',
  `failures` int NOT NULL DEFAULT '0',
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `event_cursors` VALUES ('feed',16,1798566802164,0);
INSERT INTO `event_cursors` VALUES ('rabbitmq',0,0,0);
INSERT INTO `event_cursors` VALUES ('webhook',0,0,0);
CREATE TABLE `flyway_schema_history` (
  `installed_rank` int NOT NULL,
  `version` varchar(50) DEFAULT NULL,
  `description` varchar(200) NOT NULL,
  `type` varchar(20) NOT NULL,
  `script` varchar(1000) NOT NULL,
  `checksum` int DEFAULT NULL,
  `installed_by` varchar(100) NOT NULL,
  `installed_on` timestamp NOT NULL DEFAULT CURRENT_TIMESTAMP,
  `execution_time` int NOT NULL,
  `success` tinyint(1) NOT NULL,
  PRIMARY KEY (`installed_rank`),
  KEY `flyway_schema_history_s_idx` (`success`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb3;
INSERT INTO `flyway_schema_history` VALUES (1,'1','sales and orders','SQL','V1__sales_and_orders.sql',1005187938,'doorbuster','2026-12-29 17:52:51',280,1);
INSERT INTO `flyway_schema_history` VALUES (2,'2','carts','SQL','V2__carts.sql',-892821158,'doorbuster','2026-12-29 17:52:51',82,1);
INSERT INTO `flyway_schema_history` VALUES (3,'3','promotions','SQL','V3__promotions.sql',2107509910,'doorbuster','2026-12-29 17:52:51',91,1);
INSERT INTO `flyway_schema_history` VALUES (4,'4','heartbeats','SQL','V4__heartbeats.sql',-1370588910,'doorbuster','2026-12-29 17:52:51',67,1);
INSERT INTO `flyway_schema_history` VALUES (5,'5','events and books','SQL','V5__events_and_books.sql',1870562671,'doorbuster','2026-12-29 17:52:51',150,1);
INSERT INTO `flyway_schema_history` VALUES (6,'6','fair sales','SQL','V6__fair_sales.sql',1054920036,'doorbuster','2026-12-29 17:52:51',108,1);
CREATE TABLE `gate_heartbeats` (
  `sale_id` varchar(16) COLLATE EXACT_COLLATION NOT NULL,
  `beat_ms` bigint NOT NULL DEFAULT '0',
  `settling` tinyint(1) NOT NULL DEFAULT '0',
  PRIMARY KEY (`sale_id`),
  KEY `by_settling` (`settling`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `gate_heartbeats` VALUES ('s17a1f17b91490d9',1798566808826,0);
INSERT INTO `gate_heartbeats` VALUES ('s7eefdd24c1ba69b',1798566808826,0);
INSERT INTO `gate_heartbeats` VALUES ('sbd48d9b7c1fccbe',1798566808826,0);
INSERT INTO `gate_heartbeats` VALUES ('se9983ead040b62d',1798566808826,0);
INSERT INTO `gate_heartbeats` VALUES ('sf238eef718ead5b',1798566792562,0);
CREATE TABLE `idempotency_keys` (
  `id` char(32) COLLATE EXACT_COLLATION NOT NULL,
  `fingerprint` char(32) COLLATE EXACT_COLLATION NOT NULL,
  `result_id` varchar(128) COLLATE EXACT_COLLATION DEFAULT NULL,
  `created_ms` bigint NOT NULL,
  PRIMARY KEY (`id`),
  KEY `by_age` (`created_ms`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `idempotency_keys` VALUES ('19cf895b608bdfaacc2ed54816567d7a','4a73657ebc219c894d6f0614217ccdbc','ref_17eea78665e2f25242d6c9ffc55b7d1e',1798566789364);
INSERT INTO `idempotency_keys` VALUES ('1bdb3144564ee8fdbb27adb936fd6c8b','fc1212e550a498c567b71fa295f8b531','pay_1102caf61925dae099746e054f661377',1798566790713);
INSERT INTO `idempotency_keys` VALUES ('20511f8ae9ff58843aa6dee6f595624d','a736b1c7456b114b2e5c749b51d3fa82','promo-cc39813aa32b2caf95e07317347c3712',1798566787746);
INSERT INTO `idempotency_keys` VALUES ('24c117d911088e43c30fb71f2f6189a9','482537e88c7215db48aeb92defc795c7','sf238eef718ead5b',1798566791046);
INSERT INTO `idempotency_keys` VALUES ('5243fe7313999c16d56b9b112f5023f2','4682f262fe7570d1b0a609e8e0f6ba1a','s7eefdd24c1ba69b',1798566788104);
INSERT INTO `idempotency_keys` VALUES ('57d9a04d2fcafe16aac17eeb5aea0df1','06d3338c68fbcb6a496b41ecc79fe6eb','s17a1f17b91490d9',1798566793444);
INSERT INTO `idempotency_keys` VALUES ('686a20ccf6efd540a08f397580c3dbea','10eb8d700cb8021db7ea7ad6fa038798','sbd48d9b7c1fccbe',1798566792785);
INSERT INTO `idempotency_keys` VALUES ('70efecd8b957d9b95c947133b1d5d24e','6cd91ca2febcaa2037d55cbb27153326','se9983ead040b62d',1798566793320);
INSERT INTO `idempotency_keys` VALUES ('7fb18d6952439464be42bb09ceab643f','1d6ee1078650b35ec3979a0afa54431f','ref_f39bc05b69cce217f2422fe19bdd687e',1798566790835);
INSERT INTO `idempotency_keys` VALUES ('8b48923862ffd973370b2888132950e0','fc1212e550a498c567b71fa295f8b531','pay_16a3ab7034657bc3eca117da734652e3',1798566789136);
INSERT INTO `idempotency_keys` VALUES ('d619161898729fc60c201a2f89f76b5b','30f0bef967be04553cbd1ced5a0a3db0','MUG',1798566787569);
INSERT INTO `idempotency_keys` VALUES ('e4d2717790280d7e67ddb5012c4966e7','30f0bef967be04553cbd1ced5a0a3db0','TEA',1798566787620);
INSERT INTO `idempotency_keys` VALUES ('f55d0b0c9f2f4476dd1411cb2836feb8','67f745f33f776e4363f4302980a855dd','promo-15a5e1e68460e367ffc0e95e8c96f74d',1798566787848);
CREATE TABLE `orders` (
  `seq` bigint NOT NULL AUTO_INCREMENT,
  `id` varchar(64) COLLATE EXACT_COLLATION NOT NULL,
  `sale_id` varchar(16) COLLATE EXACT_COLLATION NOT NULL,
  `sale_version` bigint NOT NULL,
  `buyer_id` varchar(128) COLLATE EXACT_COLLATION NOT NULL,
  `status` varchar(16) COLLATE EXACT_COLLATION NOT NULL,
  `reason` varchar(32) COLLATE EXACT_COLLATION DEFAULT NULL,
  `sku` varchar(64) COLLATE EXACT_COLLATION NOT NULL,
  `quantity` int NOT NULL,
  `unit_price` bigint NOT NULL,
  `shipping_fee` bigint NOT NULL,
  `currency` char(3) COLLATE EXACT_COLLATION NOT NULL,
  `shipping_address` text COLLATE EXACT_COLLATION,
  `pay_by_ms` bigint DEFAULT NULL,
  `paid_ms` bigint DEFAULT NULL,
  `created_ms` bigint NOT NULL,
  `updated_ms` bigint NOT NULL,
  `cart_lines` text COLLATE EXACT_COLLATION,
  PRIMARY KEY (`seq`),
  UNIQUE KEY `id` (`id`),
  KEY `by_stamp` (`sale_id`,`sale_version`),
  KEY `by_buyer` (`buyer_id`,`sale_id`),
  KEY `by_deadline` (`status`,`pay_by_ms`),
  KEY `by_sale` (`sale_id`,`status`),
  KEY `by_status` (`status`)
) ENGINE=InnoDB AUTO_INCREMENT=11 DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `orders` VALUES (1,'s7eefdd24c1ba69b-14641f903182e37e8d050f26e5fafda0','s7eefdd24c1ba69b',3,'ann','PAID',NULL,'MUG',1,500,300,'USD','{\"name\":\"Ann\",\"line1\":\"1 Mill Lane\",\"city\":\"Leeds\",\"country\":\"GB\"}',1798567688600,1798566789274,1798566788505,1798566789274,NULL);
INSERT INTO `orders` VALUES (2,'s7eefdd24c1ba69b-e8b693d74a9a3de3ae8fbac38d9c9a31','s7eefdd24c1ba69b',4,'bob','PENDING_PAYMENT',NULL,'MUG',1,500,300,'USD',NULL,1798567689537,NULL,1798566789507,1798566789537,NULL);
INSERT INTO `orders` VALUES (3,'s7eefdd24c1ba69b-beeb8d6c8e2c2cd527e092ec902cb602','s7eefdd24c1ba69b',6,'cy','CANCELLED',NULL,'MUG',1,500,300,'USD',NULL,1798567689787,NULL,1798566789683,1798566790151,NULL);
INSERT INTO `orders` VALUES (4,'s7eefdd24c1ba69b-dd9939e0685635f6641a12477f962e9b','s7eefdd24c1ba69b',9,'dee','REFUNDED','RESTOCKED','MUG',1,500,300,'USD',NULL,1798567690347,1798566790769,1798566790250,1798566791002,NULL);
INSERT INTO `orders` VALUES (5,'sf238eef718ead5b-ace3321443ebfc735afabe2fe4780992','sf238eef718ead5b',3,'eve','EXPIRED',NULL,'MUG',1,500,0,'USD',NULL,1798566792220,NULL,1798566791182,1798566792285,NULL);
INSERT INTO `orders` VALUES (6,'sbd48d9b7c1fccbe-1459dd5526f2a69c1dacd482c8143ea6','sbd48d9b7c1fccbe',2,'ann','PENDING_PAYMENT',NULL,'MUG',1,500,0,'USD',NULL,1798567692943,NULL,1798566792872,1798566792943,NULL);
INSERT INTO `orders` VALUES (7,'s17a1f17b91490d9-5dd80277967ebfcf77d9b7ee7018d081','s17a1f17b91490d9',3,'ann','PENDING_PAYMENT',NULL,'MUG',1,500,0,'USD',NULL,1798567701083,NULL,1798566801075,1798566801083,NULL);
INSERT INTO `orders` VALUES (8,'cart-372751730aff1f159558ebea96403772','cart',0,'cy','PENDING_PAYMENT',NULL,'',0,0,0,'USD',NULL,1798567701730,NULL,1798566801730,1798566801730,'[{\"sku\":\"MUG\",\"quantity\":2,\"unitPrice\":1900,\"discount\":480}]');
INSERT INTO `orders` VALUES (9,'s7eefdd24c1ba69b-afae2b357d5bded8b65334ceb67fa2ce','s7eefdd24c1ba69b',10,'fay','PENDING_PAYMENT',NULL,'MUG',1,500,300,'USD',NULL,1798567702135,NULL,1798566801851,1798566802135,NULL);
INSERT INTO `orders` VALUES (10,'s7eefdd24c1ba69b-c5b07868909713344f211456fab79b36','s7eefdd24c1ba69b',10,'fay','REJECTED','LIMIT_REACHED','MUG',1,500,300,'USD',NULL,NULL,NULL,1798566801963,1798566802135,NULL);
CREATE TABLE `outage_credit` (
  `id` tinyint NOT NULL,
  `until_ms` bigint NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb3;
INSERT INTO `outage_credit` VALUES (1,0);
CREATE TABLE `payments` (
  `seq` bigint NOT NULL AUTO_INCREMENT,
  `id` varchar(128) COLLATE EXACT_COLLATION NOT NULL,
  `order_id` varchar(128) COLLATE EXACT_COLLATION NOT NULL,
  `status` varchar(16) COLLATE EXACT_COLLATION NOT NULL,
  `amount` bigint NOT NULL,
  `currency` char(3) COLLATE EXACT_COLLATION NOT NULL,
  `provider_ref` varchar(255) COLLATE EXACT_COLLATION DEFAULT NULL,
  `created_ms` bigint NOT NULL,
  `updated_ms` bigint NOT NULL,
  PRIMARY KEY (`seq`),
  UNIQUE KEY `id` (`id`),
  KEY `by_order` (`order_id`),
  KEY `by_time` (`updated_ms`),
  KEY `by_status` (`status`)
) ENGINE=InnoDB AUTO_INCREMENT=5 DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `payments` VALUES (1,'pay_16a3ab7034657bc3eca117da734652e3','s7eefdd24c1ba69b-14641f903182e37e8d050f26e5fafda0','SUCCEEDED',800,'USD','sandbox',1798566789143,1798566789269);
INSERT INTO `payments` VALUES (3,'pay_1102caf61925dae099746e054f661377','s7eefdd24c1ba69b-dd9939e0685635f6641a12477f962e9b','SUCCEEDED',800,'USD','sandbox',1798566790717,1798566790765);
CREATE TABLE `places` (
  `sale_id` varchar(16) COLLATE EXACT_COLLATION NOT NULL,
  `place_key` binary(16) NOT NULL,
  `place` int NOT NULL,
  `number` int NOT NULL,
  `ticket` binary(16) NOT NULL,
  `sku` varchar(64) COLLATE EXACT_COLLATION NOT NULL,
  `quantity` int NOT NULL,
  `state` varchar(32) COLLATE EXACT_COLLATION NOT NULL,
  PRIMARY KEY (`sale_id`,`place_key`),
  KEY `by_turn` (`sale_id`,`state`,`sku`,`place`,`quantity`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `places` VALUES ('s17a1f17b91490d9',0x393B806655DF40099DA52BA9E0A02BA4,1,1,0xF49BF0CE9966B24B1832071A3ED53268,'MUG',1,'SERVED');
INSERT INTO `places` VALUES ('s17a1f17b91490d9',0xE42A3366553570265D70A9F3F9F9B06B,2,2,0xAE2B3528980BD5D4F42305A1B48CC3FB,'MUG',1,'WAITING');
INSERT INTO `places` VALUES ('sbd48d9b7c1fccbe',0x9CCEDCB0DF1D958EB290283F3CB4EA5E,1,1,0x9CCEDCB0DF1D958EB290283F3CB4EA5E,'MUG',1,'WAITING');
CREATE TABLE `products` (
  `seq` bigint NOT NULL AUTO_INCREMENT,
  `sku` varchar(64) COLLATE EXACT_COLLATION NOT NULL,
  `title` varchar(255) COLLATE EXACT_COLLATION NOT NULL,
  `price` bigint NOT NULL,
  `description` text COLLATE EXACT_COLLATION,
  `image_url` varchar(2048) COLLATE EXACT_COLLATION DEFAULT NULL,
  `category` varchar(128) COLLATE EXACT_COLLATION DEFAULT NULL,
  `active` tinyint(1) NOT NULL,
  `sale_only` tinyint(1) NOT NULL,
  PRIMARY KEY (`seq`),
  UNIQUE KEY `sku` (`sku`)
) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `products` VALUES (1,'MUG','Mug 杯子',1900,NULL,NULL,'kitchen',1,0);
INSERT INTO `products` VALUES (2,'TEA','Tea',700,NULL,NULL,NULL,1,0);
CREATE TABLE `promotion_revision` (
  `id` int NOT NULL,
  `revision` bigint NOT NULL,
  PRIMARY KEY (`id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `promotion_revision` VALUES (1,2);
CREATE TABLE `promotion_uses` (
  `order_id` varchar(64) COLLATE EXACT_COLLATION NOT NULL,
  `promotion_id` varchar(64) COLLATE EXACT_COLLATION NOT NULL,
  `buyer_id` varchar(128) COLLATE EXACT_COLLATION NOT NULL,
  PRIMARY KEY (`order_id`,`promotion_id`),
  KEY `by_buyer` (`buyer_id`,`promotion_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `promotion_uses` VALUES ('cart-372751730aff1f159558ebea96403772','promo-15a5e1e68460e367ffc0e95e8c96f74d','cy');
INSERT INTO `promotion_uses` VALUES ('cart-372751730aff1f159558ebea96403772','promo-cc39813aa32b2caf95e07317347c3712','cy');
CREATE TABLE `promotions` (
  `seq` bigint NOT NULL AUTO_INCREMENT,
  `id` varchar(64) COLLATE EXACT_COLLATION NOT NULL,
  `definition` mediumtext COLLATE EXACT_COLLATION NOT NULL,
  `code` varchar(64) COLLATE EXACT_COLLATION DEFAULT NULL,
  `max_uses` int DEFAULT NULL,
  `max_uses_per_buyer` int DEFAULT NULL,
  `uses` bigint NOT NULL DEFAULT '0',
  `deleted` tinyint(1) NOT NULL DEFAULT '0',
  `revision` bigint NOT NULL,
  `created_ms` bigint NOT NULL,
  PRIMARY KEY (`seq`),
  UNIQUE KEY `by_id` (`id`),
  UNIQUE KEY `code` (`code`),
  KEY `by_revision` (`revision`),
  KEY `by_deleted` (`deleted`),
  CONSTRAINT `uses_not_negative` CHECK ((`uses` >= 0))
) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `promotions` VALUES (1,'promo-cc39813aa32b2caf95e07317347c3712','{\"name\":\"Kitchen\",\"type\":\"PERCENT_OFF\",\"priority\":100,\"categories\":[\"kitchen\"],\"stop\":false,\"percent\":10}',NULL,NULL,NULL,1,0,1,1798566787764);
INSERT INTO `promotions` VALUES (2,'promo-15a5e1e68460e367ffc0e95e8c96f74d','{\"name\":\"Hello\",\"type\":\"AMOUNT_OFF\",\"priority\":100,\"stop\":false,\"code\":\"HELLO\",\"maxUsesPerBuyer\":1,\"amount\":100,\"repeat\":false}','HELLO',NULL,1,1,0,2,1798566787857);
CREATE TABLE `refunds` (
  `seq` bigint NOT NULL AUTO_INCREMENT,
  `id` varchar(64) COLLATE EXACT_COLLATION NOT NULL,
  `order_id` varchar(128) COLLATE EXACT_COLLATION NOT NULL,
  `payment_id` varchar(128) COLLATE EXACT_COLLATION NOT NULL,
  `amount` bigint NOT NULL,
  `currency` char(3) COLLATE EXACT_COLLATION NOT NULL,
  `reason` varchar(32) COLLATE EXACT_COLLATION NOT NULL,
  `status` varchar(16) COLLATE EXACT_COLLATION NOT NULL,
  `created_ms` bigint NOT NULL,
  `updated_ms` bigint NOT NULL,
  `restock` tinyint(1) NOT NULL DEFAULT '0',
  PRIMARY KEY (`seq`),
  UNIQUE KEY `id` (`id`),
  KEY `by_order` (`order_id`),
  KEY `by_payment` (`payment_id`),
  KEY `by_status` (`status`)
) ENGINE=InnoDB AUTO_INCREMENT=3 DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `refunds` VALUES (1,'ref_17eea78665e2f25242d6c9ffc55b7d1e','s7eefdd24c1ba69b-14641f903182e37e8d050f26e5fafda0','pay_16a3ab7034657bc3eca117da734652e3',100,'USD','REQUESTED','DUE',1798566789371,1798566789371,0);
INSERT INTO `refunds` VALUES (2,'ref_f39bc05b69cce217f2422fe19bdd687e','s7eefdd24c1ba69b-dd9939e0685635f6641a12477f962e9b','pay_1102caf61925dae099746e054f661377',800,'USD','REQUESTED','DONE',1798566790851,1798566790963,1);
CREATE TABLE `sale_items` (
  `sale_id` varchar(16) COLLATE EXACT_COLLATION NOT NULL,
  `sku` varchar(64) COLLATE EXACT_COLLATION NOT NULL,
  `ordinal` int NOT NULL,
  `title` varchar(255) COLLATE EXACT_COLLATION NOT NULL,
  `image_url` varchar(2048) COLLATE EXACT_COLLATION DEFAULT NULL,
  `price` bigint NOT NULL,
  `list_price` bigint NOT NULL,
  `stocked` bigint NOT NULL DEFAULT '0',
  `withdrawn` bigint NOT NULL DEFAULT '0',
  `remaining` bigint NOT NULL DEFAULT '0',
  `returned` bigint NOT NULL DEFAULT '0',
  PRIMARY KEY (`sale_id`,`sku`),
  CONSTRAINT `sale_not_oversold` CHECK (((`remaining` >= 0) and (((`withdrawn` + `remaining`) + `returned`) <= `stocked`)))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `sale_items` VALUES ('s17a1f17b91490d9','MUG',0,'Mug 杯子',NULL,500,1900,1,0,0,0);
INSERT INTO `sale_items` VALUES ('s7eefdd24c1ba69b','MUG',0,'Mug 杯子',NULL,500,1900,10,0,7,0);
INSERT INTO `sale_items` VALUES ('sbd48d9b7c1fccbe','MUG',0,'Mug 杯子',NULL,500,1900,1,0,0,0);
INSERT INTO `sale_items` VALUES ('se9983ead040b62d','MUG',0,'Mug 杯子',NULL,500,1900,1,0,1,0);
INSERT INTO `sale_items` VALUES ('sf238eef718ead5b','MUG',0,'Mug 杯子',NULL,500,1900,2,0,0,2);
CREATE TABLE `sale_refusals` (
  `sale_id` varchar(16) COLLATE EXACT_COLLATION NOT NULL,
  `stage` varchar(32) COLLATE EXACT_COLLATION NOT NULL,
  `attempts` bigint NOT NULL,
  PRIMARY KEY (`sale_id`,`stage`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
CREATE TABLE `sale_withdrawals` (
  `seq` bigint NOT NULL AUTO_INCREMENT,
  `id` varchar(64) COLLATE EXACT_COLLATION NOT NULL,
  `sale_id` varchar(16) COLLATE EXACT_COLLATION NOT NULL,
  `sale_version` bigint NOT NULL,
  `status` varchar(16) COLLATE EXACT_COLLATION NOT NULL,
  `sku` varchar(64) COLLATE EXACT_COLLATION NOT NULL,
  `quantity` int NOT NULL,
  `created_ms` bigint NOT NULL,
  PRIMARY KEY (`seq`),
  UNIQUE KEY `id` (`id`),
  KEY `by_stamp` (`sale_id`,`sale_version`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
CREATE TABLE `sales` (
  `seq` bigint NOT NULL AUTO_INCREMENT,
  `id` varchar(16) COLLATE EXACT_COLLATION NOT NULL,
  `campaign` varchar(128) COLLATE EXACT_COLLATION DEFAULT NULL,
  `per_buyer_limit` int NOT NULL,
  `starts_ms` bigint NOT NULL,
  `ends_ms` bigint NOT NULL,
  `payment_window_seconds` int NOT NULL,
  `shipping_fee` bigint NOT NULL,
  `requires_address` tinyint(1) NOT NULL,
  `currency` char(3) COLLATE EXACT_COLLATION NOT NULL,
  `phase` varchar(16) COLLATE EXACT_COLLATION NOT NULL,
  `version` bigint NOT NULL,
  `rehearsal` tinyint(1) NOT NULL DEFAULT '0',
  `household_limit` int NOT NULL DEFAULT '0',
  `rules` text COLLATE EXACT_COLLATION,
  `lined_skus` text COLLATE EXACT_COLLATION,
  PRIMARY KEY (`seq`),
  UNIQUE KEY `id` (`id`),
  KEY `by_phase` (`phase`,`starts_ms`),
  KEY `by_campaign` (`campaign`)
) ENGINE=InnoDB AUTO_INCREMENT=6 DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `sales` VALUES (1,'s7eefdd24c1ba69b','open',1,1798566788116,1799171587000,900,300,0,'USD','ACTIVE',10,0,0,NULL,NULL);
INSERT INTO `sales` VALUES (2,'sf238eef718ead5b','ended',1,1798566791052,1799171591000,1,0,0,'USD','SETTLED',5,0,0,NULL,NULL);
INSERT INTO `sales` VALUES (3,'sbd48d9b7c1fccbe','waiting',1,1798566792787,1799171592000,900,0,0,'USD','ACTIVE',4,0,0,'{\"waitingList\":true}','MUG');
INSERT INTO `sales` VALUES (4,'se9983ead040b62d','undrawn',1,1798566793321,1799171593000,900,0,0,'USD','ACTIVE',1,0,0,'{\"drawAt\":\"2026-12-30T17:53:13Z\",\"waitingList\":false}',NULL);
INSERT INTO `sales` VALUES (5,'s17a1f17b91490d9','drawn',1,1798566793446,1799171593000,900,0,0,'USD','ACTIVE',3,0,0,'{\"drawAt\":\"2026-12-29T17:53:21Z\",\"waitingList\":false}','MUG');
CREATE TABLE `stock` (
  `sku` varchar(64) COLLATE EXACT_COLLATION NOT NULL,
  `total` bigint NOT NULL DEFAULT '0',
  `available` bigint NOT NULL DEFAULT '0',
  `allocated` bigint NOT NULL DEFAULT '0',
  `held` bigint NOT NULL DEFAULT '0',
  `sold` bigint NOT NULL DEFAULT '0',
  PRIMARY KEY (`sku`),
  CONSTRAINT `stock_adds_up` CHECK ((`total` = (((`available` + `allocated`) + `held`) + `sold`))),
  CONSTRAINT `stock_not_negative` CHECK (((`available` >= 0) and (`allocated` >= 0) and (`held` >= 0) and (`sold` >= 0)))
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `stock` VALUES ('MUG',100,85,8,6,1);
INSERT INTO `stock` VALUES ('TEA',100,100,0,0,0);
CREATE TABLE `stock_movements` (
  `seq` bigint NOT NULL AUTO_INCREMENT,
  `sku` varchar(64) COLLATE EXACT_COLLATION NOT NULL,
  `kind` varchar(32) COLLATE EXACT_COLLATION NOT NULL,
  `sale_id` varchar(16) COLLATE EXACT_COLLATION DEFAULT NULL,
  `reason` varchar(255) COLLATE EXACT_COLLATION DEFAULT NULL,
  `available` bigint NOT NULL,
  `allocated` bigint NOT NULL,
  `held` bigint NOT NULL,
  `sold` bigint NOT NULL,
  `created_ms` bigint NOT NULL,
  PRIMARY KEY (`seq`),
  KEY `by_sku` (`sku`),
  KEY `by_sale` (`sale_id`)
) ENGINE=InnoDB AUTO_INCREMENT=23 DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `stock_movements` VALUES (1,'MUG','ADJUSTED',NULL,'delivery',100,0,0,0,1798566787576);
INSERT INTO `stock_movements` VALUES (2,'TEA','ADJUSTED',NULL,'delivery',100,0,0,0,1798566787623);
INSERT INTO `stock_movements` VALUES (3,'MUG','ALLOCATED','s7eefdd24c1ba69b',NULL,-10,10,0,0,1798566788161);
INSERT INTO `stock_movements` VALUES (4,'MUG','ORDERED','s7eefdd24c1ba69b',NULL,0,-1,1,0,1798566788606);
INSERT INTO `stock_movements` VALUES (5,'MUG','PAID','s7eefdd24c1ba69b',NULL,0,0,-1,1,1798566789273);
INSERT INTO `stock_movements` VALUES (6,'MUG','ORDERED','s7eefdd24c1ba69b',NULL,0,-1,1,0,1798566789540);
INSERT INTO `stock_movements` VALUES (7,'MUG','ORDERED','s7eefdd24c1ba69b',NULL,0,-1,1,0,1798566789788);
INSERT INTO `stock_movements` VALUES (8,'MUG','RELEASED_TO_SALE','s7eefdd24c1ba69b',NULL,0,1,-1,0,1798566790149);
INSERT INTO `stock_movements` VALUES (9,'MUG','ORDERED','s7eefdd24c1ba69b',NULL,0,-1,1,0,1798566790348);
INSERT INTO `stock_movements` VALUES (10,'MUG','PAID','s7eefdd24c1ba69b',NULL,0,0,-1,1,1798566790767);
INSERT INTO `stock_movements` VALUES (11,'MUG','RESTOCKED_TO_SALE','s7eefdd24c1ba69b',NULL,0,1,0,-1,1798566790998);
INSERT INTO `stock_movements` VALUES (12,'MUG','ALLOCATED','sf238eef718ead5b',NULL,-2,2,0,0,1798566791074);
INSERT INTO `stock_movements` VALUES (13,'MUG','ORDERED','sf238eef718ead5b',NULL,0,-1,1,0,1798566791220);
INSERT INTO `stock_movements` VALUES (14,'MUG','RELEASED_TO_SALE','sf238eef718ead5b',NULL,0,1,-1,0,1798566792284);
INSERT INTO `stock_movements` VALUES (15,'MUG','SETTLED','sf238eef718ead5b',NULL,2,-2,0,0,1798566792686);
INSERT INTO `stock_movements` VALUES (16,'MUG','ALLOCATED','sbd48d9b7c1fccbe',NULL,-1,1,0,0,1798566792796);
INSERT INTO `stock_movements` VALUES (17,'MUG','ORDERED','sbd48d9b7c1fccbe',NULL,0,-1,1,0,1798566792943);
INSERT INTO `stock_movements` VALUES (18,'MUG','ALLOCATED','se9983ead040b62d',NULL,-1,1,0,0,1798566793324);
INSERT INTO `stock_movements` VALUES (19,'MUG','ALLOCATED','s17a1f17b91490d9',NULL,-1,1,0,0,1798566793451);
INSERT INTO `stock_movements` VALUES (20,'MUG','ORDERED','s17a1f17b91490d9',NULL,0,-1,1,0,1798566801085);
INSERT INTO `stock_movements` VALUES (21,'MUG','CHECKED_OUT',NULL,'cart-372751730aff1f159558ebea96403772',-2,0,2,0,1798566801719);
INSERT INTO `stock_movements` VALUES (22,'MUG','ORDERED','s7eefdd24c1ba69b',NULL,0,-1,1,0,1798566802139);
CREATE TABLE `switches` (
  `name` varchar(64) COLLATE EXACT_COLLATION NOT NULL,
  `enabled` tinyint(1) NOT NULL,
  PRIMARY KEY (`name`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `switches` VALUES ('writer.paused',1);
CREATE TABLE `tickets` (
  `sale_id` varchar(16) COLLATE EXACT_COLLATION NOT NULL,
  `number` int NOT NULL,
  `ticket` char(32) CHARACTER SET ascii COLLATE ascii_bin NOT NULL,
  `buyer_id` varchar(128) COLLATE EXACT_COLLATION NOT NULL,
  `sku` varchar(64) COLLATE EXACT_COLLATION NOT NULL,
  `quantity` int NOT NULL,
  `order_id` varchar(64) COLLATE EXACT_COLLATION NOT NULL,
  PRIMARY KEY (`sale_id`,`number`),
  UNIQUE KEY `by_buyer` (`sale_id`,`buyer_id`)
) ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=EXACT_COLLATION;
INSERT INTO `tickets` VALUES ('s17a1f17b91490d9',1,'f49bf0ce9966b24b1832071a3ed53268','ann','MUG',1,'s17a1f17b91490d9-5dd80277967ebfcf77d9b7ee7018d081');
INSERT INTO `tickets` VALUES ('s17a1f17b91490d9',2,'ae2b3528980bd5d4f42305a1b48cc3fb','bob','MUG',1,'s17a1f17b91490d9-33776200e2a05ec31cb9ea12992bbeea');
INSERT INTO `tickets` VALUES ('sbd48d9b7c1fccbe',1,'9ccedcb0df1d958eb290283f3cb4ea5e','bob','MUG',1,'sbd48d9b7c1fccbe-3f47db8738b843253785dfb5e9360828');
INSERT INTO `tickets` VALUES ('se9983ead040b62d',1,'58d1ded3af3217fd230735f58f1c06e9','ann','MUG',1,'se9983ead040b62d-4a369bea1e5ee399fc3ba742fe7dd908');
