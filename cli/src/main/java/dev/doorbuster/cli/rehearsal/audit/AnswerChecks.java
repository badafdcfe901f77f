package dev.doorbuster.cli.rehearsal.audit;

import dev.doorbuster.cli.rehearsal.audit.Finding.Kind;
import dev.doorbuster.cli.rehearsal.audit.Stored.Order;
import dev.doorbuster.cli.rehearsal.traffic.Reply;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import dev.doorbuster.cli.rehearsal.traffic.Traffic;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Every answer is one that the contract allows, and none is taken back later. */
final class AnswerChecks {

    /** These answers are allowed at any step, because the call is then tried again. */
    private static final Set<String> RETRIED =
            Set.of("429 RATE_LIMITED", "503 OVERLOADED", "503 UNAVAILABLE", Reply.NO_ANSWER);

    /** An entry or a purchase may end like this. Giving up on a busy shop is allowed here, but at no later step. */
    private static final Set<String> REFUSED =
            Set.of("409 SOLD_OUT", "409 LIMIT_REACHED", "409 NOT_STARTED", Traffic.GAVE_UP);

    /** The statuses that can follow each status, directly or not. */
    private static final Map<String, Set<String>> LATER = Map.of(
            "QUEUED", Set.of("PENDING_PAYMENT", "REJECTED", "PAID", "CANCELLED", "EXPIRED"),
            "PENDING_PAYMENT", Set.of("PAID", "CANCELLED", "EXPIRED"));

    private AnswerChecks() {}

    static void unexpected(Told told, Stored stored, Allowances allowances, Findings findings) {
        told.outcomes()
                .forEach((step, counts) -> counts.forEach((outcome, count) -> {
                    boolean excused =
                            allowances.forgottenClaims() > 0 && step == Step.POLL && outcome.equals("404 NOT_FOUND");
                    if (!retried(step, outcome, allowances) && !allowed(step, outcome) && !excused) {
                        findings.add(Kind.UNEXPECTED, count, step.label() + ": " + outcome);
                    }
                }));
        told.mishaps().forEach((cause, count) -> findings.add(Kind.UNEXPECTED, count, cause));
        for (Order order : stored.orders()) {
            List<String> seen = told.statuses().getOrDefault(order.id(), List.of());
            if (!movesForward(seen, order.status())) {
                String detail = "order " + order.id() + " was shown as " + seen + " and is stored as " + order.status();
                findings.add(Kind.UNEXPECTED, 1, detail);
            }
        }
    }

    /** A poll of the sale's page may go unanswered only in a drill. */
    private static boolean retried(Step step, String outcome, Allowances allowances) {
        if (step == Step.PAGE && outcome.equals(Reply.NO_ANSWER)) {
            return allowances.unansweredPages();
        }
        return RETRIED.contains(outcome);
    }

    private static boolean allowed(Step step, String outcome) {
        return switch (step) {
            case PAGE -> Told.PAGE_SHOWN.contains(outcome);
            case ENTRY -> outcome.equals("200") || REFUSED.contains(outcome);
            case PURCHASE -> outcome.equals("202") || REFUSED.contains(outcome);
            case JOIN -> outcome.equals("202") || outcome.equals("409 NOT_STARTED") || outcome.equals(Traffic.GAVE_UP);
            case REPEAT_PURCHASE -> outcome.equals("202");
            case ADDRESS -> outcome.equals("200") || outcome.equals("409 NOT_PAYABLE");
            case PAYMENT -> outcome.equals("201") || outcome.equals("409 NOT_PAYABLE");
            case CHALLENGE, PLACE, QUEUE, REPEAT_ENTRY, POLL, CALLBACK, CANCEL -> outcome.equals("200");
            case ADMIN -> outcome.equals("200") || outcome.equals("201");
        };
    }

    private static boolean movesForward(List<String> seen, String last) {
        for (int i = 0; i < seen.size(); i++) {
            String from = seen.get(i);
            String to = i + 1 < seen.size() ? seen.get(i + 1) : last;
            if (!from.equals(to) && !LATER.getOrDefault(from, Set.of()).contains(to)) {
                return false;
            }
        }
        return true;
    }
}
