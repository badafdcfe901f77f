package dev.doorbuster.system.mail;

import static dev.doorbuster.system.harness.Waiting.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.doorbuster.common.ledger.EventLog;
import dev.doorbuster.system.client.Caller;
import dev.doorbuster.system.client.Order;
import dev.doorbuster.system.client.Refund;
import dev.doorbuster.system.client.Sale;
import dev.doorbuster.system.fairness.FairTest;
import dev.doorbuster.system.harness.ExtraInstance;
import dev.doorbuster.system.harness.Mysql;
import dev.doorbuster.system.harness.TestStack;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

/** A shop of its own sends its mails to GreenMail. */
@Tag("slow")
class MailTest extends FairTest {
    private static final int PORT = ExtraInstance.freePort();
    private static final String RECEIVERS = "/admin/event-receivers";

    private static GreenMail server;

    private final Caller ada = withAddress(Caller.buyer(), "en");
    private final Caller mei = withAddress(Caller.buyer(), "zh-CN");

    @BeforeAll
    static void startThem() {
        startMailServer();
        TestStack.standIn(Map.of(
                "DOORBUSTER_SMTP_URL", "smtp://shop:hush%2Fhush@127.0.0.1:" + PORT,
                "DOORBUSTER_MAIL_FROM", "Tea Shop <orders@shop.example>",
                "DOORBUSTER_PUBLIC_URL", "https://shop.example"));
    }

    @AfterAll
    static void stopThem() {
        TestStack.dismissStandIn();
        server.stop();
    }

    @Test
    void aBuyerHearsOfPaymentShipmentAndAPartialRefundButNotOfARehearsal() {
        ada.buys(shop.saleOf(1).with("rehearsal", true).create()).pay();
        Sale sale = shop.saleOf(2).limit(2).create();
        Order order = ada.buys(2, sale).pay();
        assertThat(soonGets(ada, "Order confirmed"))
                .contains("39.98 USD", "https://shop.example/#/orders/" + order.id());

        admin.put("/admin/orders/" + order.id() + "/shipment")
                .json(Map.of("carrier", "DHL", "trackingNumber", "JD-001"))
                .send()
                .is(200);
        assertThat(soonGets(ada, "Shipped")).contains("DHL", "JD-001");

        Refund refund = Refund.of(Refund.ofUnits(1, sale.product(), order, false));
        eventually(() -> assertThat(planned(order, "REFUND")).isOne());
        assertThat(mailsTo(ada)).hasSize(2);
        refund.succeeds();
        assertThat(soonGets(ada, "Refunded")).contains("Refunded: 19.99 USD");
        assertThat(mailsTo(ada)).hasSize(3);
    }

    @Test
    void aTurnAndOneReminderComeInTheBuyersLanguageAndATicketThatIsLeftHearsSo() {
        Sale sale = withLine(shop.saleOf(1).with("waitingList", true));
        Order anns = ann.buys(sale).stored();
        joins(mei, sale, Map.of()).is(202);
        joins(ada, sale, Map.of()).is(202);
        anns.cancel().is(200);
        Order order = soonWins(mei, sale);
        assertThat(soonGets(mei, "轮到您了")).contains("付款截止时间", "UTC+8", order.id());

        eventually(() -> assertThat(planned(order, "REMINDER")).isOne());
        Mysql.jdbc()
                .update(
                        "UPDATE planned_mails SET due_ms = 0, since_ms = since_ms - 3600000 WHERE INSTR(detail, ?)",
                        order.id());
        assertThat(soonGets(mei, "付款提醒")).contains("付款截止时间");
        eventually(() -> assertThat(planned(order, "REMINDER")).isZero());

        order.pay();
        sale.end();
        assertThat(soonGets(ada, "Not this time")).contains("https://shop.example/#/sales/" + sale.id());
    }

    @Test
    void aTurnThatLapsedWhileTheServerWasDownIsToldAsMissed() {
        Sale sale = withLine(shop.saleOf(1).with("waitingList", true));
        Order anns = ann.buys(sale).stored();
        joins(ada, sale, Map.of()).is(202);
        server.stop();
        try {
            anns.cancel().is(200);
            Order order = soonWins(ada, sale);
            eventually(() -> assertThat(admin.get(RECEIVERS).send().body())
                    .contains("takes no mail")
                    .doesNotContain("hush"));
            assertThat(admin.get("/admin/diagnosis/mail").send().is(200).text("failure"))
                    .contains("127.0.0.1:" + PORT);
            Mysql.jdbc().update("UPDATE orders SET pay_by_ms = 1 WHERE id = ?", order.id());
            order.becomes("EXPIRED");
        } finally {
            startMailServer();
        }
        admin.post(RECEIVERS + "/mail.orders/resume").send().is(200);

        assertThat(soonGets(ada, "Your time to pay has run out")).doesNotContain("Pay by");
        assertThat(mailsTo(ada)).hasSize(1);
    }

    @Test
    void aTurnThatWasPaidAndRefundedWhileTheServerWasDownIsNotCalledCancelled() {
        Sale sale = withLine(shop.saleOf(1).with("waitingList", true));
        Order anns = ann.buys(sale).stored();
        joins(ada, sale, Map.of()).is(202);
        server.stop();
        try {
            anns.cancel().is(200);
            Order order = soonWins(ada, sale);
            order.pay();
            Refund.of(order.refunding(false)).succeeds();
            order.becomes("REFUNDED");
        } finally {
            startMailServer();
        }
        admin.post(RECEIVERS + "/mail.orders/resume").send().is(200);

        soonGets(ada, "Paid, and since refunded");
        soonGets(ada, "Refunded");
        assertThat(mailsTo(ada)).hasSize(2);
    }

    /** The mail receiver reads 2,500 events in a turn, and a rush writes more than that. */
    @Test
    void inARushEachMailIsSentOnceAlsoAtTheEdgesOfATurn() {
        Order order = ada.buys(shop.saleOf(1).create()).pay();
        soonGets(ada, "Order confirmed");
        Set<Integer> adas = Set.of(1, 2500, 2501, 5000, 5001, 6000);

        recordAtOnce(6, n -> adas.contains(n) ? paid(order.id(), ada.name()) : paid("order-" + n, "stranger-" + n));

        // The mails go out in order, so all of Ada's come before this one.
        mei.buys(shop.saleOf(1).create()).pay();
        soonGets(mei, "订单已确认");
        assertThat(mailsTo(ada)).hasSize(1 + adas.size()).allMatch(mail -> mail.startsWith("Order confirmed"));
    }

    @Test
    void theShopSaysThatItMailsAndKeepsNoCopies() {
        eventually(() -> visitor.get("/storefront").send().has("mail", true));
        assertThat(admin.get("/admin/diagnosis/mail").send().is(200).json().has("failure"))
                .isFalse();
        admin.get("/admin/mails").send().isNotFound();
    }

    private static void startMailServer() {
        ServerSetup setup = new ServerSetup(PORT, "127.0.0.1", ServerSetup.PROTOCOL_SMTP);
        setup.setServerStartupTimeout(30_000);
        server = new GreenMail(setup);
        server.start();
        server.setUser("orders@shop.example", "shop", "hush/hush");
    }

    private static Caller withAddress(Caller buyer, String locale) {
        return withClaims(buyer, Map.of("email", buyer.name() + "@example.com", "locale", locale));
    }

    /** Adds full rows of events to the log in one statement. The function makes each event from its number. */
    private static void recordAtOnce(int rows, IntFunction<Object> event) {
        int size = EventLog.MOST_IN_A_ROW;
        String row = "(" + size + ", " + System.currentTimeMillis() + ", ?)";
        Object[] texts = IntStream.range(0, rows)
                .mapToObj(n -> IntStream.rangeClosed(n * size + 1, (n + 1) * size)
                        .mapToObj(event)
                        .toList())
                .map(JsonMapper.shared()::writeValueAsString)
                .toArray();
        String values = String.join(", ", Collections.nCopies(rows, row));
        Mysql.jdbc().update("INSERT INTO event_batches (size, at_ms, events) VALUES " + values, texts);
    }

    private static Object paid(String orderId, String buyerId) {
        return Map.of("type", "order.paid", "data", Map.of("orderId", orderId, "buyerId", buyerId, "total", 1999));
    }

    private static Integer planned(Order order, String kind) {
        return Mysql.jdbc()
                .queryForObject(
                        "SELECT COUNT(*) FROM planned_mails WHERE INSTR(CONCAT(order_id, detail), ?) AND kind = ?",
                        Integer.class,
                        order.id(),
                        kind);
    }

    /** Waits for the first mail whose subject starts so, and returns it. */
    private static String soonGets(Caller buyer, String subject) {
        eventually(() -> assertThat(mailsTo(buyer)).anyMatch(mail -> mail.startsWith(subject)));
        return mailsTo(buyer).stream()
                .filter(mail -> mail.startsWith(subject))
                .findFirst()
                .orElseThrow();
    }

    /** Each is its subject, followed by its text. */
    private static List<String> mailsTo(Caller buyer) {
        List<String> mails = new ArrayList<>();
        try {
            for (MimeMessage mail : server.getReceivedMessages()) {
                if (mail.getHeader("To", ",").equals(buyer.name() + "@example.com")) {
                    mails.add(mail.getSubject() + "\n" + mail.getContent());
                }
            }
        } catch (MessagingException | IOException e) {
            throw new AssertionError(e);
        }
        return mails;
    }
}
