package dev.doorbuster.seckill.sale;

import dev.doorbuster.common.attempt.Refusal;
import dev.doorbuster.common.ledger.Sale;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.EntityTag;
import dev.doorbuster.common.request.StrictJson;
import dev.doorbuster.common.shipping.ShippingProfiles;
import dev.doorbuster.seckill.line.TicketTable;
import dev.doorbuster.seckill.rules.Rules;
import jakarta.validation.Validator;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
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
        PrepareTickets prepare,
        TicketTable tickets,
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
            requireAllowed(sale, before, wanted);
            validate(wanted, patch);
            boolean untouched = isUntouched(sale);
            if (untouched || !Objects.equals(before.startsAt(), wanted.startsAt())) {
                wanted.requireTimesAhead(clock.instant());
            }
            profiles.requireExisting(wanted.shippingProfile());
            Sale edited = wanted.toEditOf(sale, clock.instant());
            sales.advance(sale);
            edits.replaceTerms(edited);
            if (untouched) {
                prepare.prepare(edited);
            }
            if (untouched && patch.has("items")) {
                items.allocate(saleId, wanted.items());
            }
            if (isAhead(sale.startsMs())) {
                edits.beatAhead(saleId);
            }
            // We check again, because the wait for the stock's locks may have taken seconds.
            requireAllowed(sale, before, wanted);
        });
    }

    /** Anything can change until somebody may have relied on it. After that, only the times to come and the pace can. */
    private void requireAllowed(Sale sale, SaleRequest before, SaleRequest wanted) {
        if (isUntouched(sale)) {
            return;
        }
        if (!before.timedAs(wanted).equals(wanted)) {
            throw alreadyStarted("A sale's terms can be edited until 1 s before it opens, and a queue's until its first"
                    + " ticket. Move its end, or pause, adjust or end it instead.");
        }
        if (!Objects.equals(before.startsAt(), wanted.startsAt())
                && !isAhead(Rules.of(sale).startsMs(sale))) {
            throw alreadyStarted("A sale's start can be moved until 1 s before it.");
        }
        if (!before.endsAt().equals(wanted.endsAt()) && !isAhead(sale.endsMs())) {
            throw Problem.conflict("ENDED", "A sale's end can be moved until 1 s before it.")
                    .raise();
        }
    }

    /** Whether nobody has a ticket, and nobody can buy yet. */
    private boolean isUntouched(Sale sale) {
        return isAhead(sale.startsMs()) || isEmptyQueue(sale, Rules.of(sale));
    }

    private boolean isEmptyQueue(Sale sale, Rules rules) {
        Rules.EarlyAccess members = rules.earlyAccess();
        return rules.hasQueue()
                && isAhead(
                        members == null ? rules.startsMs(sale) : members.from().toEpochMilli())
                && tickets.count(sale.id()) == 0;
    }

    private boolean isAhead(long atMs) {
        return clock.millis() < atMs - MARGIN_MS;
    }

    private static ProblemException alreadyStarted(String detail) {
        return Problem.conflict("ALREADY_STARTED", detail).raise();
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
