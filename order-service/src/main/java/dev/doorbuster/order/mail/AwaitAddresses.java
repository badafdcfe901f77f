package dev.doorbuster.order.mail;

import dev.doorbuster.common.ledger.Placeholders;
import dev.doorbuster.common.request.Ids;
import dev.doorbuster.order.mail.PlannedMail.Kind;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.stereotype.Component;

/**
 * Keeps reminders, and the other mails of buyers whose address may still come. Most orders are paid before their
 * reminder, and in many shops no buyer leaves an address. So such mails get no row each. Those that are alike share a
 * bundle, which is one planned mail whose {@code detail} lists their orders, and which costs one query when it is due.
 */
@Component
record AwaitAddresses(JdbcTemplate jdbc, PlannedMailTable table, Clock clock) {
    private static final String BUNDLE = "bundle_";
    private static final int MOST_IN_A_BUNDLE = 500;
    private static final long SECOND_MS = 1000;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(1);

    private record Alike(Kind kind, String saleId, long sinceSecond, long dueSecond) {}

    static List<PlannedMail> bundle(List<PlannedMail> mails) {
        return mails.stream()
                .collect(Collectors.groupingBy(mail ->
                        new Alike(mail.kind(), mail.saleId(), mail.sinceMs() / SECOND_MS, mail.dueMs() / SECOND_MS)))
                .values()
                .stream()
                .flatMap(AwaitAddresses::inParts)
                .map(alike -> bundle(
                        alike.get(0), alike.stream().map(PlannedMail::orderId).toList()))
                .toList();
    }

    private static Stream<List<PlannedMail>> inParts(List<PlannedMail> mails) {
        return Stream.iterate(0, from -> from < mails.size(), from -> from + MOST_IN_A_BUNDLE)
                .map(from -> mails.subList(from, Math.min(mails.size(), from + MOST_IN_A_BUNDLE)));
    }

    private static PlannedMail bundle(PlannedMail like, List<String> orderIds) {
        String detail = String.join(" ", orderIds);
        return new PlannedMail(
                BUNDLE + Ids.hash(like.kind().name(), detail),
                like.kind(),
                "",
                like.saleId(),
                "",
                detail,
                like.sinceMs(),
                Math.max(like.dueMs(), like.sinceMs() + SECOND_MS));
    }

    static boolean isBundle(PlannedMail mail) {
        return mail.id().startsWith(BUNDLE);
    }

    /**
     * Plans a mail for each order whose buyer has an address by now. Reminders are looked at once: a buyer who first opens
     * the order later than that has just seen its deadline. Other mails wait for a minute, with pauses that double.
     */
    void unpack(PlannedMail bundle) {
        long nowMs = clock.millis();
        boolean ofReminders = bundle.kind() == Kind.REMINDER;
        List<String> orderIds = List.of(bundle.detail().split(" "));
        Set<String> found = withAddress(orderIds, ofReminders);
        List<String> rest = orderIds.stream().filter(id -> !found.contains(id)).toList();
        List<PlannedMail> next = new ArrayList<>();
        for (String orderId : found) {
            next.add(PlannedMail.ofOrder(bundle.kind(), orderId, bundle.saleId(), bundle.sinceMs(), nowMs));
        }
        if (!ofReminders && !rest.isEmpty() && !bundle.isOlderThan(LONGEST_WAIT, nowMs)) {
            next.add(bundle(bundle, rest).dueAt(nowMs + (nowMs - bundle.sinceMs())));
        }
        table.replace(List.of(bundle), next);
    }

    private Set<String> withAddress(List<String> orderIds, boolean onlyUnpaid) {
        return Set.copyOf(jdbc.query(
                "SELECT o.id FROM orders o FORCE INDEX (id) STRAIGHT_JOIN buyer_emails e ON e.buyer_id = o.buyer_id"
                        + " WHERE e.verified AND o.id IN " + Placeholders.of(orderIds)
                        + (onlyUnpaid ? " AND o.status = 'PENDING_PAYMENT'" : ""),
                (row, n) -> row.getString(1),
                orderIds.toArray()));
    }
}
