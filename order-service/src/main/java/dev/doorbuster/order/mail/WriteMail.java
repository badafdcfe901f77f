package dev.doorbuster.order.mail;

import dev.doorbuster.common.ledger.BuyerEmails;
import dev.doorbuster.common.ledger.Order;
import dev.doorbuster.common.ledger.OrderStatus;
import dev.doorbuster.common.ledger.SaleTable;
import dev.doorbuster.common.ledger.Shipment;
import dev.doorbuster.common.runtime.ShopSettings;
import dev.doorbuster.order.order.OrderView;
import dev.doorbuster.order.order.OrderViews;
import dev.doorbuster.order.provider.PublicUrl;
import dev.doorbuster.order.refund.Refund;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;
import org.springframework.web.util.UriComponentsBuilder;
import tools.jackson.databind.json.JsonMapper;

/** Puts news into words. A mail has a first paragraph, then the facts, a link and the shop's name. */
@Component
record WriteMail(
        OrderViews views,
        SaleTable sales,
        JdbcTemplate jdbc,
        PublicUrl publicUrl,
        MailSettings settings,
        ShopSettings shop,
        Clock clock) {
    private static final int MOST_LINES = 20;

    record Recipient(String buyerId, BuyerEmails.Contact contact) {}

    /** The subject names {@code item}. */
    private record Content(String item, List<String> facts, String link) {}

    Mail write(PlannedMail planned, News.Tell news, @Nullable Order order, Recipient to) {
        Wording words = new Wording(to.contact().language(), shop.currency());
        Content content = planned.isOfLostTicket()
                ? ofTicket(planned, words)
                : ofOrder(planned, Objects.requireNonNull(order), news.refund(), words);
        String subject = words.text(news.topic() + ".subject", content.item());
        List<String> paragraphs = new ArrayList<>();
        paragraphs.add(words.text(news.topic() + ".text"));
        paragraphs.add(String.join("\n", content.facts()));
        if (buyersCanOpenLinks()) {
            paragraphs.add(content.link());
        }
        String shopName = shopName();
        if (!shopName.isEmpty()) {
            subject = words.text("subject", shopName, subject);
            paragraphs.add(shopName);
        }
        return new Mail(
                planned.id(), to.buyerId(), to.contact().email(), subject, String.join("\n\n", paragraphs) + "\n");
    }

    private Content ofTicket(PlannedMail planned, Wording words) {
        String item = sales.items(planned.saleId()).stream()
                .filter(each -> each.sku().equals(planned.detail()))
                .map(each -> words.item(each.title(), each.options()))
                .findFirst()
                .orElse(planned.detail());
        return new Content(
                item, List.of(item), words.text("link.sale", publicUrl.base() + "/#/sales/" + planned.saleId()));
    }

    private Content ofOrder(PlannedMail planned, Order order, @Nullable Refund refund, Wording words) {
        List<String> facts = new ArrayList<>();
        Long payByMs = order.payByMs();
        Shipment shipment = Shipment.of(order);
        if (refund != null) {
            facts.add(words.text("refund", Wording.amount(refund.amount(), refund.currency())));
        } else if (order.status() == OrderStatus.PENDING_PAYMENT && payByMs != null) {
            Duration left = Duration.ofMillis(payByMs - clock.millis());
            facts.add(words.text("payBy", words.time(payByMs), words.duration(left)));
        } else if (planned.kind() == PlannedMail.Kind.SHIPPED && shipment != null) {
            facts.add(words.text("carrier", shipment.carrier()));
            facts.add(words.text("trackingNumber", shipment.trackingNumber()));
            if (shipment.trackingUrl() != null) {
                facts.add(words.text("trackingUrl", shipment.trackingUrl()));
            }
        }
        if (!facts.isEmpty()) {
            facts.add("");
        }
        List<OrderView.Line> lines = Objects.requireNonNull(
                        views.bought(List.of(order)).get(order.id()))
                .lines();
        lines.stream()
                .limit(MOST_LINES)
                .forEach(line -> facts.add(words.text("line", line.quantity(), item(line, words))));
        if (lines.size() > MOST_LINES) {
            facts.add(words.text("moreLines", lines.size() - MOST_LINES));
        }
        facts.add(words.text("total", Wording.amount(order.total(), order.currency())));
        facts.add(words.text("order", order.id()));
        String first = lines.isEmpty() ? order.id() : item(lines.get(0), words);
        return new Content(
                lines.size() > 1 ? words.text("andMore", first) : first,
                facts,
                words.text("link.order", publicUrl.ofOrder(order.id())));
    }

    private static String item(OrderView.Line line, Wording words) {
        return words.item(Objects.requireNonNullElse(line.title(), line.sku()), line.options());
    }

    /** A shop that has not set its public URL has one on its own machine, where only a demo's buyers are. */
    private boolean buyersCanOpenLinks() {
        String host =
                UriComponentsBuilder.fromUriString(publicUrl.base()).build().getHost();
        return host != null && (settings.demo() || !SmtpServer.isLoopback(host));
    }

    /** It is empty if the shop has not set one. */
    private String shopName() {
        String branding = jdbc.queryForObject("SELECT document FROM branding WHERE id = 1", String.class);
        return Wording.oneLine(JsonMapper.shared()
                .readTree(Objects.requireNonNullElse(branding, "{}"))
                .path("name")
                .stringValue(""));
    }
}
