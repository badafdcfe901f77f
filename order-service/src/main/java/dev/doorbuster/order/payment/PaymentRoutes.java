package dev.doorbuster.order.payment;

import dev.doorbuster.common.batch.BatchHandler;
import dev.doorbuster.common.batch.Outcomes;
import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.order.order.FindOrder;
import dev.doorbuster.order.order.OwnOrders;
import dev.doorbuster.order.search.SaveEmails;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
record PaymentRoutes(FindOrder find, StartPayments payments, PaymentSettings settings, SaveEmails emails) {
    record Started(String paymentId, String payUrl) {}

    @PostMapping("/api/v1/orders/{id}/payments")
    @ResponseStatus(HttpStatus.CREATED)
    Started start(Caller buyer, @PathVariable String id, IdempotencyKey key, @RequestHeader String authorization) {
        Order order = emails.from(find.storedIfPossible(find.of(buyer, id)), authorization);
        return start(List.of(StartPayments.Request.of(buyer, order, key))).only();
    }

    @Bean
    BatchHandler paymentStartsInBatches(OwnOrders own) {
        return new BatchHandler(
                RequestBatch.Kind.PAYMENT_STARTS,
                requests -> own.of(requests)
                        .each(owned -> StartPayments.Request.of(
                                owned.buyer(), owned.order(), owned.request().key()))
                        .together(this::start)
                        .answers(HttpStatus.CREATED.value()));
    }

    private Outcomes<Started> start(List<StartPayments.Request> requests) {
        return payments.start(requests)
                .eachWith(
                        requests,
                        (paymentId, request) -> new Started(
                                paymentId, settings.payUrl(request.order().id(), paymentId)));
    }
}
