package dev.doorbuster.cart.editing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.cart.cart.Cart;
import dev.doorbuster.cart.cart.IfMatch;
import dev.doorbuster.cart.cart.Owner;
import dev.doorbuster.cart.metrics.StockFailures;
import dev.doorbuster.cart.persistence.CartWriters;
import dev.doorbuster.cart.persistence.Carts;
import dev.doorbuster.cart.view.CartView;
import dev.doorbuster.cart.view.ShowCart;
import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.batch.BatchHandler;
import dev.doorbuster.common.batch.Outcomes;
import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.common.batch.RequestBatch.Member;
import dev.doorbuster.common.cart.CartBatch;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.identity.TokenVerifier;
import dev.doorbuster.common.problem.FaultLog;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.problem.ProblemException;
import dev.doorbuster.common.request.StrictJson;
import dev.doorbuster.common.web.Outage;
import dev.doorbuster.common.web.ValidBodies;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * Answers a gateway's batches of reads and edits from Redis. A cart that is not there, or has a coupon, would make the
 * others wait for MySQL. Such a request is handed back, and the gateway sends it again by its ordinary route.
 */
@RestController
record CartBatchHandlers(
        TokenVerifier tokens,
        Carts carts,
        CartWriters writers,
        EditCart edit,
        ValidBodies bodies,
        ShowCart show,
        StockFailures failures) {
    // All answers of a batch are in memory at once, so a larger cart or a longer answer is handed back too.
    private static final int MAX_LINES = 50;
    private static final int MAX_ANSWER_LENGTH = 32_000;

    private static final FaultLog faults = new FaultLog(CartBatchHandlers.class);

    private record Found(Caller shopper, Cart cart) {}

    private record Edit(Found found, Member request) {}

    @Bean
    BatchHandler cartReadsInBatches() {
        return new BatchHandler(RequestBatch.Kind.CART_READS, requests -> read(identify(requests)));
    }

    @Bean
    BatchHandler cartEditsInBatches() {
        return new BatchHandler(
                RequestBatch.Kind.CART_EDITS,
                requests -> inRedis(identify(requests))
                        .eachWith(requests, Edit::new)
                        .together(edits -> failures.counted(
                                RequestBatch.Kind.CART_EDITS,
                                Outcomes.of(writers.atOnce(edits, this::attempt))
                                        .each(Outcomes::only)))
                        .answers(200));
    }

    /** For the older gateways of a rolling upgrade. */
    @PostMapping(CartBatch.PATH)
    void read(InputStream body, HttpServletResponse response) throws IOException {
        CartBatch batch = StrictJson.read(body.readAllBytes(), CartBatch.class);
        for (Answer answer : read(Outcomes.of(batch.authorizations()).each(tokens::identify))) {
            response.getOutputStream().write(((answer.status() == 200 ? answer.json() : "") + "\n").getBytes(UTF_8));
        }
    }

    private List<Answer> read(Outcomes<Caller> shoppers) {
        return inRedis(shoppers)
                .each(found -> view(found.shopper(), found.cart()))
                .answers(200);
    }

    private Outcomes<Caller> identify(List<Member> requests) {
        return Outcomes.of(requests).each(request -> tokens.identify(request.authorization()));
    }

    private Outcomes<Found> inRedis(Outcomes<Caller> identified) {
        return identified.together(shoppers -> Outcomes.of(shoppers)
                .eachWith(
                        carts.cached(
                                shoppers.stream().map(Owner::of).toList(),
                                cart -> cart.coupons().isEmpty() && cart.items().size() <= MAX_LINES),
                        (shopper, cart) -> new Found(shopper, cart.orElseThrow(Outcomes::sendAlone))));
    }

    /** Turns a fault into this edit's own answer, because the other edits of the batch have been made. */
    private Outcomes<CartView> attempt(Edit one) {
        return Outcomes.of(List.of(one)).each(same -> {
            try {
                return view(one.found().shopper(), apply(one.found(), one.request()));
            } catch (ProblemException refused) {
                throw refused;
            } catch (RuntimeException fault) {
                faults.warn("An edit of a cart failed", fault);
                throw (Outage.is(fault) ? Problem.unavailable("A data store") : Problem.internal()).raise();
            }
        });
    }

    private CartView view(Caller shopper, Cart cart) {
        CartView view = show.of(shopper, cart);
        if (view.estimatedLength() > MAX_ANSWER_LENGTH) {
            throw Outcomes.sendAlone();
        }
        return view;
    }

    private Cart apply(Found found, Member request) {
        Caller shopper = found.shopper();
        String route = request.route();
        String sku = route.substring(route.lastIndexOf('/') + 1);
        IfMatch ifMatch = IfMatch.fromHeader(request.headers().get(HttpHeaders.IF_MATCH));
        if (route.startsWith("POST ")) {
            return edit.add(shopper, bodies.read(request, EditCart.Addition.class), request.key(), ifMatch);
        }
        if (ifMatch.version() != null) {
            // If its answer were too long, this edit would be repeated, and would then fail on its own change.
            ifMatch.check(found.cart());
            throw Outcomes.sendAlone();
        }
        return route.startsWith("PATCH ")
                ? edit.change(shopper, sku, bodies.read(request, EditCart.Change.class), ifMatch)
                : edit.apply(shopper, ifMatch, cart -> cart.without(sku));
    }
}
