package dev.doorbuster.common.ledger;

import com.baomidou.mybatisplus.annotation.TableName;
import org.jspecify.annotations.Nullable;

/** One movement, with the signed change of each count. */
@TableName("stock_movements")
public record JournalEntry(
        long seq,
        String sku,
        Movement kind,
        @Nullable String saleId,
        @Nullable String reason,
        long available,
        long allocated,
        long held,
        long sold,
        long createdMs) {}
