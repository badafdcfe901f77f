package dev.doorbuster.system.api;

import dev.doorbuster.system.client.Answer;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Payment;
import dev.doorbuster.system.client.Request;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.databind.json.JsonMapper;

class BadFieldTest extends BadInput {
    private static final List<String> NO_INTEGER =
            List.of("1.5", "null", "\"1\"", "true", "[]", "1e30", "99999999999999999999");
    private static final List<String> NO_QUANTITY = and(NO_INTEGER, "-5", "0", "2147483648");
    private static final List<String> NO_DELTA = and(NO_INTEGER, "0", "2147483648", "-2147483649");
    private static final List<String> NO_MONEY = and(NO_INTEGER, "-1", "9223372036854775807");
    private static final List<String> NO_OPTIONAL_TEXT = List.of("7", "{}", quoted("x".repeat(100_000)));
    private static final List<String> NO_TEXT = and(NO_OPTIONAL_TEXT, "null", quoted(""));
    private static final List<String> NO_SKU =
            List.of("7", quoted(""), quoted("a b"), quoted("é"), quoted("x".repeat(65)));
    private static final List<String> NO_FLAG = List.of("1", quoted("yes"));
    private static final List<String> NO_TIME = List.of(
            "1900000000",
            quoted("1900000000"),
            quoted("soon"),
            quoted("2030-06-18T00:00:00"),
            quoted("2030-02-30T00:00:00Z"),
            quoted("9999-12-31T23:59:59-05:00"),
            quoted("0000-01-01T00:00:00+05:00"),
            quoted("+99999-01-01T00:00:00Z"));

    @TestFactory
    List<DynamicTest> whatIsNoQuantityIsRefusedOnEveryRoute() {
        refuses(purchase, "quantity", NO_QUANTITY);
        refuses(addToCart, "quantity", and(NO_QUANTITY, "1000", "2147483647"));
        refuses(changeLine, "quantity", and(NO_QUANTITY, "1000", "2147483647"));
        refuses(createSale, "items/0/quantity", NO_QUANTITY);
        refuses(createSale, "perBuyerLimit", List.of("-5", "0", "1.5", "2147483648"));
        refuses(adjustStock, "delta", NO_DELTA);
        refuses(adjustSale, "delta", NO_DELTA);
        refuses(extend, "seconds", NO_QUANTITY);
        refuses(refund, "amount", and(NO_INTEGER, "-5", "0"));
        return cases;
    }

    @TestFactory
    List<DynamicTest> aBadFieldIsNamed() {
        refuses(saveProduct, "title", NO_TEXT);
        refuses(saveProduct, "price", NO_MONEY);
        Stream.of("description", "imageUrl", "category")
                .forEach(field -> refuses(saveProduct, field, NO_OPTIONAL_TEXT));
        Stream.of("active", "saleOnly").forEach(field -> refuses(saveProduct, field, NO_FLAG));
        refuses(adjustStock, "reason", NO_TEXT);
        String item = JsonMapper.shared().writeValueAsString(Map.of("sku", product.sku(), "price", 1, "quantity", 1));
        refuses(createSale, "items", List.of("null", "[]", "[null]", "{}", "[" + item + "," + item + "]"));
        refuses(createSale, "items/0/sku", and(NO_SKU, "null", quoted("no-such-product")));
        refuses(createSale, "items/0/price", NO_MONEY);
        refuses(
                createSale,
                "startsAt",
                and(NO_TIME, quoted(Instant.now().minusSeconds(330).toString())));
        refuses(
                createSale,
                "endsAt",
                and(NO_TIME, "null", quoted(Instant.now().minusSeconds(1).toString())));
        refuses(
                createSale.with("startsAt", quoted("2099-01-01T00:00:00Z")),
                "endsAt",
                List.of(quoted("2099-01-01T00:00:00Z")));
        refuses(createSale, "paymentWindowSeconds", List.of("0", "-1", "1.5", "2147483648"));
        refuses(createSale, "shippingFee", List.of("-1", "1.5", "9223372036854775807"));
        refuses(createSale, "campaign", NO_OPTIONAL_TEXT);
        refuses(createSale, "requiresAddress", NO_FLAG);
        refuses(createSale, "mode", List.of("0", quoted("AUCTION")));
        refuses(adjustSale, "sku", and(NO_SKU, "null", quoted("not-in-the-sale")));
        refuses(purchase, "sku", and(NO_SKU, quoted("not-in-the-sale")));
        Order.ADDRESS.keySet().forEach(field -> refuses(address, field, NO_TEXT));
        Stream.of("phone", "line2", "region", "postalCode")
                .forEach(field -> refuses(adminAddress, field, NO_OPTIONAL_TEXT));
        refuses(addToCart, "sku", and(NO_SKU, "null"));
        refuses(changeLine, "selected", NO_FLAG);
        refuses(
                merge,
                "guestToken",
                and(
                        NO_TEXT,
                        quoted("a.b.c"),
                        quoted(bob.token()),
                        quoted(guestCart.owner().token() + "A")));
        refuses(checkout, "expectedTotal", and(NO_INTEGER, "-1"));
        refuses(writer, "paused", and(NO_FLAG, "null"));
        refuses(refund, "restock", and(NO_FLAG, "null"));
        refuses(pauseCampaign, "campaign", NO_TEXT);
        refuses(webhook, "type", List.of("7", "null"));
        refuses(webhook, "data", List.of("7", "null"));
        refuses(webhook, "data/amount", and(NO_INTEGER, "-1"));
        Stream.of("orderId", "paymentId", "currency").forEach(field -> refuses(webhook, "data/" + field, NO_TEXT));

        return cases;
    }

    /** It has no UTF-8 form, so it could only be stored as something else. */
    @TestFactory
    List<DynamicTest> halfASurrogatePairIsNoText() {
        List<String> half = List.of(quoted("a\\ud83d"));
        refuses(saveProduct, "title", half);
        refuses(adminAddress, "name", half);
        refuses(webhook, "data/paymentId", half);
        return cases;
    }

    @TestFactory
    List<DynamicTest> aMissingOrUnknownFieldIsNamed() {
        for (Request request : withBodies) {
            refuses(request, "colour", List.of("1"));
            for (String field : JsonMapper.shared().readTree(request.body()).propertyNames()) {
                invalid(request.withoutField(field), field);
            }
        }
        refuses(createSale, "items/0/colour", List.of("1"));
        add(Payment.signed(payment.event("refund.succeeded")), Answer::isNotFound);
        return cases;
    }

    private void refuses(Request good, String field, List<String> values) {
        // The signature is needed by the webhook and ignored by the other routes.
        values.forEach(value -> invalid(Payment.signed(good.with(field, value)), field.replaceFirst(".*/", "")));
    }
}
