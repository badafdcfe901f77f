package dev.doorbuster.cli.bench;

import dev.doorbuster.cli.rehearsal.crowd.PaymentProvider;
import dev.doorbuster.cli.rehearsal.traffic.Call;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** The requests that follow a claim, one for each winner of a sale. The first order is the first buyer's, and so on. */
record Winners(OpenSale sale, List<String> orderIds) {
    private static final String STREET = "1 Mill Lane";
    private static final Map<String, String> ADDRESS =
            Map.of("name", "Ada Lovelace", "line1", STREET, "city", "Leeds", "postalCode", "LS1 4AP", "country", "GB");

    /** The answers to the requests that started the payments, and the provider's reports that they succeeded. */
    record StartedPayments(Answers answers, Requests reports) {}

    Requests polls() {
        return each(order -> Request.of(Call.get(Step.ADMIN, path(order)), 200, order));
    }

    Requests addresses() {
        return each(order -> Request.of(
                Call.put(Step.ADMIN, path(order) + "/shipping-address").json(ADDRESS), 200, STREET));
    }

    Requests cancellations() {
        return each(order -> Request.of(Call.post(Step.ADMIN, path(order) + "/cancel"), 200, "\"CANCELLED\""));
    }

    /** Starts a payment for each order. The reports are signed, but not sent; they are good for five minutes. */
    StartedPayments startPayments(PaymentProvider provider) throws IOException, InterruptedException {
        List<String> paymentIds = new ArrayList<>();
        Answers answers = each(order -> Request.of(
                        Call.post(Step.ADMIN, path(order) + "/payments").key(order), 201, "payUrl"))
                .sendAndCollect("paymentId", paymentIds);
        // Every order is for one unit of the same product.
        JsonNode first = sale.sales().admin().get("/orders/" + orderIds.get(0));
        long amount = first.required("total").asLong();
        String currency = first.required("currency").asString();
        Requests reports = Requests.of(
                sale.port(),
                orderIds.size(),
                winner -> Request.of(
                        provider.succeeded(orderIds.get(winner), paymentIds.get(winner), amount, currency),
                        200,
                        "received"));
        return new StartedPayments(answers, reports);
    }

    private Requests each(Function<String, Request> aboutOrder) {
        return Requests.of(
                sale.port(),
                orderIds.size(),
                winner -> aboutOrder
                        .apply(orderIds.get(winner))
                        .from(sale.buyers().headersOf(winner)));
    }

    private static String path(String orderId) {
        return "/api/v1/orders/" + orderId;
    }
}
