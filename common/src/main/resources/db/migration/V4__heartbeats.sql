-- When some instance last reached a sale's gate, by MySQL's clock. Apart from the sale's row, so that a heartbeat does
-- not wait for the writer. 'settling' is set from settling a sale until its gate is known to have heard of that.
CREATE TABLE gate_heartbeats (
    sale_id  VARCHAR(16) PRIMARY KEY,
    beat_ms  BIGINT NOT NULL DEFAULT 0,
    settling BOOLEAN NOT NULL DEFAULT FALSE,
    INDEX by_settling (settling)
) CHARSET utf8mb4 COLLATE ${exact_collation};

-- One row: the end of the last outage that has been added to the deadlines of unpaid orders.
CREATE TABLE outage_credit (
    id       TINYINT PRIMARY KEY,
    until_ms BIGINT NOT NULL
);
INSERT INTO outage_credit (id, until_ms) VALUES (1, 0);

ALTER TABLE sales ADD COLUMN rehearsal BOOLEAN NOT NULL DEFAULT FALSE;
