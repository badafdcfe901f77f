package dev.doorbuster.system.fairness;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSObject;
import com.nimbusds.jose.Payload;
import com.nimbusds.jose.crypto.MACSigner;
import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.client.SaleDraft;
import dev.doorbuster.system.client.ShopTest;
import dev.doorbuster.system.harness.TestStack;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import tools.jackson.databind.JsonNode;

/** What the tests of draws, queues, waiting lists and defences share. */
public abstract class FairTest extends ShopTest {

    /** Only the shop's own books know the orders that tickets have won, so the sale is told of them before those are checked. */
    private final List<Sale> withLines = new ArrayList<>();

    protected Sale withLine(SaleDraft draft) {
        Sale sale = draft.create();
        withLines.add(sale);
        return sale;
    }

    @AfterEach
    protected void noteTheOrdersOfTickets() {
        for (Sale sale : withLines) {
            sale.end();
            sale.settles();
            for (JsonNode order : sale.orders()) {
                String id = order.get("id").asString();
                String buyer = order.get("buyerId").asString();
                if (!sale.promised().containsKey(id)) {
                    standing(Caller.named(buyer), sale).has("outcome", "WON").has("orderId", id);
                    sale.promised().put(id, buyer);
                }
            }
        }
    }

    protected static Answer standing(Caller buyer, Sale sale) {
        return buyer.get("/sales/" + sale.id() + "/me").send().is(200);
    }

    protected static Order soonWins(Caller buyer, Sale sale) {
        eventually(() -> standing(buyer, sale).has("outcome", "WON"));
        return new Order(standing(buyer, sale).text("orderId"), buyer);
    }

    /** The order is noted at once, because {@code /me} shows only the buyer's newest ticket. */
    static void winsAndDeclines(Caller buyer, Sale sale) {
        Order order = soonWins(buyer, sale);
        sale.promised().put(order.id(), buyer.name());
        order.cancel().is(200);
    }

    static Request leaving(Caller buyer, Sale sale) {
        return buyer.request("DELETE", "/sales/" + sale.id() + "/entry");
    }

    static Request changing(Caller buyer, Sale sale, Map<String, ?> choice) {
        return buyer.put("/sales/" + sale.id() + "/entry").json(choice);
    }

    static Request entry(Caller buyer, Sale sale, Map<String, ?> form) {
        return buyer.post("/sales/" + sale.id() + "/entry").json(form);
    }

    protected static Answer joins(Caller buyer, Sale sale, Map<String, ?> form) {
        return buyer.post("/sales/" + sale.id() + "/waitlist").json(form).send();
    }

    static Caller buyerWith(Map<String, ?> claims) {
        return withClaims(Caller.buyer(), claims);
    }

    protected static Caller withClaims(Caller buyer, Map<String, ?> claims) {
        Map<String, Object> all = new HashMap<>(claims);
        all.putAll(Map.of("sub", buyer.name(), "exp", Instant.now().getEpochSecond() + 3600));
        JWSObject token = new JWSObject(new JWSHeader(JWSAlgorithm.HS256), new Payload(all));
        try {
            token.sign(new MACSigner(
                    TestStack.settings().get("DOORBUSTER_JWT_SECRET").getBytes(UTF_8)));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        return new Caller(
                buyer.name(),
                buyer.host(),
                buyer.get("").token(token.serialize()).headers());
    }

    static String sha256(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    Answer published(Sale sale) {
        return visitor.get("/sales/" + sale.id() + "/draw").send().is(200);
    }

    static List<String> texts(Answer answer, String field) {
        return answer.json()
                .required(field)
                .valueStream()
                .map(JsonNode::asString)
                .toList();
    }
}
