package dev.doorbuster.cart.editing;

import dev.doorbuster.common.identity.TokenVerifier;
import dev.doorbuster.cart.persistence.CartHashes;
import dev.doorbuster.cart.cart.Owner;
import dev.doorbuster.cart.view.ShowCart;
import org.springframework.web.bind.annotation.PostMapping;
import java.util.List;
import dev.doorbuster.common.identity.Caller;
import java.io.IOException;
import java.io.ByteArrayOutputStream;
import dev.doorbuster.common.request.StrictJson;
import dev.doorbuster.cart.cart.Cart;
import org.springframework.web.bind.annotation.RestController;
import jakarta.servlet.http.HttpServletResponse;
import dev.doorbuster.common.cart.CartBatch;
import java.util.Optional;
import java.io.InputStream;

/** Answers a gateway's batch of reads from Redis. A cart that is not there would make the others wait for MySQL. */
@RestController
class BatchRoutes {
    private final TokenVerifier tokens;
    private final CartHashes hashes;
    private final ShowCart show;

    BatchRoutes(TokenVerifier tokens, CartHashes hashes, ShowCart show) { this.tokens = tokens; this.hashes = hashes; this.show = show; }

    @PostMapping(CartBatch.PATH)
    void read(InputStream body, HttpServletResponse response) throws IOException {
        List<Caller> shoppers = StrictJson.read(body.readAllBytes(), CartBatch.class).authorizations().stream().map(tokens::identify).toList();
        List<Optional<Cart>> carts = hashes.findAll(shoppers.stream().map(Owner::of).toList());
        ByteArrayOutputStream lines = new ByteArrayOutputStream(8192 * shoppers.size());
        for (int i = 0; i < shoppers.size(); i++) {
            if (carts.get(i).isPresent()) { StrictJson.MAPPER.writeValue(lines, show.of(shoppers.get(i), carts.get(i).get())); }
            lines.write('\n');
        }
        response.setContentLength(lines.size());
        lines.writeTo(response.getOutputStream());
    }
}
