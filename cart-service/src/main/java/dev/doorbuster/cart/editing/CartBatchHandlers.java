package dev.doorbuster.cart.editing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.cart.cart.Cart;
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
 * others wait for MySQL, so its request takes the ordinary route.
 */
@RestController
class CartBatchHandlers {
    /** A whole batch's answers are in memory at once, so a larger cart takes the ordinary route too. */
    private static final int MOST_LINES = 50;

    private final FaultLog faults = new FaultLog(CartBatchHandlers.class);
    private final TokenVerifier tokens;
    private final Carts carts;
    private final CartWriters writers;
    private final EditCart edit;
    private final ValidBodies bodies;
    private final ShowCart show;
    private final StockFailures failures;

    CartBatchHandlers(
            TokenVerifier tokens,
            Carts carts,
            CartWriters writers,
            EditCart edit,
            ValidBodies bodies,
            ShowCart show,
            StockFailures failures) {
        this.tokens = tokens;
        this.carts = carts;
        this.writers = writers;
        this.edit = edit;
        this.bodies = bodies;
        this.show = show;
        this.failures = failures;
    }

    private record Found(Caller shopper, Cart cart) {}

    private record Edit(Caller shopper, Member request) {}

    @Bean
    BatchHandler cartReadsInBatches() {
        return new BatchHandler(RequestBatch.Kind.CART_READS, requests -> read(identify(requests)));
    }

    @Bean
    BatchHandler cartEditsInBatches() {
        return new BatchHandler(
                RequestBatch.Kind.CART_EDITS,
                requests -> inRedis(identify(requests))
                        .eachWith(requests, (found, request) -> new Edit(found.shopper(), request))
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
                .each(found -> show.of(found.shopper(), found.cart()))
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
                                cart -> cart.coupons().isEmpty() && cart.items().size() <= MOST_LINES),
                        (shopper, cart) -> new Found(shopper, cart.orElseThrow(Outcomes::sendAlone))));
    }

    /** A fault must stay with its own edit: the others have been made, and one with If-Match cannot be repeated. */
    private Outcomes<CartView> attempt(Edit one) {
        return Outcomes.of(List.of(one)).each(same -> {
            try {
                return show.of(one.shopper(), apply(one.shopper(), one.request()));
            } catch (ProblemException refused) {
                throw refused;
            } catch (RuntimeException fault) {
                faults.warn("An edit of a cart failed", fault);
                throw (Outage.is(fault) ? Problem.unavailable("A data store") : Problem.internal()).raise();
            }
        });
    }

    private Cart apply(Caller shopper, Member request) {
        String route = request.route();
        String sku = route.substring(route.lastIndexOf('/') + 1);
        IfMatch seen = IfMatch.fromHeader(request.headers().get(HttpHeaders.IF_MATCH));
        if (route.startsWith("POST ")) {
            return edit.add(shopper, bodies.read(request, EditCart.Addition.class), request.key(), seen);
        }
        return route.startsWith("PATCH ")
                ? edit.change(shopper, sku, bodies.read(request, EditCart.Change.class), seen)
                : edit.apply(shopper, seen, cart -> cart.without(sku));
    }
}
