package dev.doorbuster.cart.editing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.cart.cart.Owner;
import dev.doorbuster.cart.persistence.Carts;
import dev.doorbuster.cart.view.ShowCart;
import dev.doorbuster.common.attempt.Answer;
import dev.doorbuster.common.batch.BatchHandler;
import dev.doorbuster.common.batch.Outcomes;
import dev.doorbuster.common.batch.RequestBatch;
import dev.doorbuster.common.cart.CartBatch;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.identity.TokenVerifier;
import dev.doorbuster.common.request.StrictJson;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Answers a gateway's batch of reads from Redis. A cart that is not there, or has a coupon, would make the others wait for MySQL. */
@RestController
class CartReadBatches {
    private final TokenVerifier tokens;
    private final Carts carts;
    private final ShowCart show;

    CartReadBatches(TokenVerifier tokens, Carts carts, ShowCart show) {
        this.tokens = tokens;
        this.carts = carts;
        this.show = show;
    }

    @Bean
    BatchHandler cartReadsInBatches() {
        return new BatchHandler(RequestBatch.Kind.CART_READS, this::answer);
    }

    private List<Answer> answer(List<RequestBatch.Member> requests) {
        return read(Outcomes.of(requests).each(request -> tokens.identify(request.authorization())));
    }

    /** For the older gateways of a rolling upgrade. */
    @PostMapping(CartBatch.PATH)
    void read(InputStream body, HttpServletResponse response) throws IOException {
        CartBatch batch = StrictJson.read(body.readAllBytes(), CartBatch.class);
        for (Answer answer : read(Outcomes.of(batch.authorizations()).each(tokens::identify))) {
            response.getOutputStream().write(((answer.status() == 200 ? answer.json() : "") + "\n").getBytes(UTF_8));
        }
    }

    private List<Answer> read(Outcomes<Caller> identified) {
        return identified
                .together(shoppers -> Outcomes.of(shoppers)
                        .eachWith(
                                carts.cached(
                                        shoppers.stream().map(Owner::of).toList(),
                                        cart -> cart.coupons().isEmpty()),
                                (shopper, cart) -> show.of(shopper, cart.orElseThrow(Outcomes::sendAlone))))
                .answers(200);
    }
}
