package dev.doorbuster.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.client.Product;
import dev.doorbuster.system.client.Request;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.harness.TestStack;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SearchTest extends SupportTest {
    private final String surname = uniqueWord();
    private final String email = uniqueWord() + "@Mail.example";

    @Test
    void anOrderIsFoundByWhateverItsBuyerCanTellSupport() {
        Sale sale = shop.saleOf(2).create();
        Order other = bob.buys(sale).stored();
        addressing(other, "Zoë " + uniqueWord(), "020 7946 0000").send().is(200);
        Order order = withEmail(ann, email).buys(sale).stored();
        String line = "" + ThreadLocalRandom.current().nextInt(10_000_000, 100_000_000);
        addressing(order, "Zoë " + surname, "(020) " + line).send().is(200);
        Payment declined = order.startPayment();
        Payment payment = order.startPayment();
        String reference = "Ch_" + uniqueWord();
        report(declined, "payment.failed", reference + "-1");
        report(payment, "payment.succeeded", reference);
        String shortId = order.id().substring(order.id().length() - 12);

        Stream.of(order.id(), " # " + order.id() + " ", "…" + shortId, shortId, ann.name(), surname, "zoe  " + surname)
                .forEach(text -> isFoundInAnyCase(text, order));
        Stream.of("+44 20 " + line, "020-" + line, email, payment.paymentId(), reference, reference + "-1")
                .forEach(text -> isFoundInAnyCase(text, order));
        Stream.of("%", "_", surname + "%", "_" + surname.substring(1), "%@mail.example", "' OR 1=1 --", "#")
                .forEach(text -> assertThat(found(text)).as(text).isEmpty());
    }

    @Test
    void aChangedAddressIsFoundUnderItsNewNameOnly() {
        Order order = ann.buys(shop.saleOf(1).create()).stored();
        addressing(order, surname, "").send().is(200);
        assertThat(found(surname)).containsExactly(order.id());
        String chinese = "张三" + uniqueWord();

        addressing(order, chinese, "").send().is(200);

        assertThat(found(surname)).isEmpty();
        assertThat(found(chinese)).containsExactly(order.id());
    }

    @Test
    void theEmailAddressIsKnownFromACheckoutAnAddressOrAPayment() {
        Order ofCart = shop.cartOf(withEmail(ann, email))
                .add(1, shop.product(1))
                .checkout(Product.LIST_PRICE)
                .succeeds();
        assertThat(found(email)).containsExactly(ofCart.id());

        Sale sale = shop.saleOf(4).create();
        for (int way = 0; way < 4; way++) {
            Caller buyer = Caller.buyer();
            String own = way + email;
            Order order = new Order(buyer.buys(sale).stored().id(), withEmail(buyer, own));
            Request request = way < 2 ? order.addressing() : order.paying();
            request.at(way % 2 == 0 ? TestStack.gateway() : TestStack.instance("order", 0))
                    .send();
            assertThat(found(own)).as("way %d", way).containsExactly(order.id());
        }
    }

    @Test
    void theEmailAddressIsKnownOnceTheBuyerListsTheirOrders() {
        Order order = ann.buys(shop.saleOf(1).create()).stored();
        assertThat(found(email)).isEmpty();

        withEmail(ann, email).get("/orders").send().is(200);

        assertThat(found(email)).containsExactly(order.id());
    }

    @Test
    void aSearchIsFilteredPagedAndExportedLikeAnyList() {
        Sale sale = shop.saleOf(3).create();
        List<Order> orders = Stream.generate(() -> Caller.buyer().buys(sale).stored())
                .limit(3)
                .peek(order -> addressing(order, surname, "").send().is(200))
                .toList();
        Order shipped = orders.get(0).pay();
        Order toShip = orders.get(1).pay();
        Order unpaid = orders.get(2);
        admin.put("/admin/orders/" + shipped.id() + "/shipment")
                .json(Map.of("carrier", "DHL", "trackingNumber", "1"))
                .send()
                .is(200);
        Instant second = toShip.read().time("createdAt");

        assertThat(searching(surname).pages(2))
                .map(page -> each("id", page))
                .containsExactly(List.of(unpaid.id(), toShip.id()), List.of(shipped.id()));
        for (Request list : List.of(searching(surname), admin.get("/admin/orders?saleId=" + sale.id()))) {
            lists(list.query("shipped=true"), shipped);
            lists(list.query("status=PAID&shipped=false"), toShip);
            lists(list.query("from=" + second), unpaid, toShip);
            lists(list.query("to=" + second), shipped);
            lists(list.query("buyerId=" + unpaid.buyer().name()), unpaid);
        }
        assertThat(each(
                        "id",
                        admin.get("/admin/orders?status=PAID&shipped=false").items()))
                .contains(toShip.id())
                .doesNotContain(shipped.id(), unpaid.id());
        assertThat(searching(surname)
                        .query("shipped=false")
                        .header("Accept", "text/csv")
                        .send()
                        .is(200)
                        .body())
                .contains(unpaid.id(), toShip.id())
                .doesNotContain(shipped.id());
    }

    @Test
    void aBadFilterIsNamed() {
        searching("a".repeat(256)).send().isInvalid("q must");
        admin.get("/admin/orders?from=yesterday").send().isInvalid("from");
        admin.get("/admin/orders?shipped=perhaps").send().isInvalid("shipped");
    }

    private void isFoundInAnyCase(String text, Order order) {
        Stream.of(text.toLowerCase(Locale.ROOT), text.toUpperCase(Locale.ROOT))
                .forEach(each -> assertThat(found(each)).as(each).containsExactly(order.id()));
    }

    private static void lists(Request list, Order... orders) {
        assertThat(each("id", list.items()))
                .as("%s", list)
                .isEqualTo(Stream.of(orders).map(Order::id).toList());
    }

    private static void report(Payment payment, String type, String reference) {
        Payment.signed(payment.event(type).with("data/providerRef", '"' + reference + '"'))
                .send()
                .is(200);
    }
}
