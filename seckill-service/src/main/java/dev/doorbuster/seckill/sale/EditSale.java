package dev.doorbuster.seckill.sale;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.EntityTag;
import dev.doorbuster.common.request.StrictJson;
import dev.doorbuster.common.shipping.ShippingProfiles;
import dev.doorbuster.seckill.draw.DrawTable;
import jakarta.validation.Validator;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.node.ObjectNode;

/** Changes the fields that a patch names, and leaves the others. The result must be a sale that could be created. */
@Component
record EditSale(
        Transactions transactions,
        SaleTable sales,
        AllocateItems items,
        Validator validator,
        Clock clock,
        DrawTable draws,
        EditTable edits,
        ShippingProfiles profiles) {
    /** Time for the change to reach the gate before anyone can buy. */
    private static final long MARGIN_MS = 1000;

    void edit(String saleId, ObjectNode patch, @Nullable String ifMatch) {
        transactions.run(() -> {
            Sale sale = sales.lock(saleId);
            if (sale.endedAt(clock.millis())) {
                throw Refusal.ENDED.problem().raise();
            }
            SaleRequest before = SaleRequest.of(sale, sales.items(saleId));
            EntityTag.requireMatch(ifMatch, before.tag());
            SaleRequest wanted = patched(before, patch);
            // A patch that changes nothing succeeds even after the start,
            // so the one that started the sale can be retried.
            if (wanted.equals(before)) {
                return;
            }
            requireTimeLeft(sale);
            validate(wanted, patch);
            profiles.requireExisting(wanted.shippingProfile());
            sales.advance(sale);
            edits.replaceTerms(wanted.toSale(saleId, clock.instant(), sale.currency()));
            if (wanted.drawAt() != null) {
                draws.commitToSeed(saleId);
            }
            if (patch.has("items")) {
                items.allocate(saleId, wanted.items());
            }
            edits.beatAhead(saleId);
            // We check again, because the wait for the stock's locks may have taken seconds.
            requireTimeLeft(sale);
        });
    }

    private void requireTimeLeft(Sale sale) {
        if (clock.millis() >= sale.startsMs() - MARGIN_MS) {
            throw Problem.conflict(
                            "ALREADY_STARTED",
                            "A sale can be edited until 1 s before its start. Pause, adjust or end it instead.")
                    .raise();
        }
    }

    private static SaleRequest patched(SaleRequest before, ObjectNode patch) {
        if (patch.path("startsAt").isNull()) {
            throw Problem.invalid("startsAt must be a time").raise();
        }
        ObjectNode fields = StrictJson.MAPPER.valueToTree(before);
        return StrictJson.read(StrictJson.MAPPER.writeValueAsBytes(fields.setAll(patch)), SaleRequest.class);
    }

    /** An item that an adjustment has lowered to 0 is no reason to refuse a patch that leaves the items alone. */
    private void validate(SaleRequest wanted, ObjectNode patch) {
        List<String> complaints = validator.validate(wanted).stream()
                .map(each -> each.getPropertyPath() + " " + each.getMessage())
                .filter(complaint -> patch.has("items") || !complaint.startsWith("items"))
                .toList();
        if (!complaints.isEmpty()) {
            throw Problem.invalid(complaints.stream()).raise();
        }
    }
}
