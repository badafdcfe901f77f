package dev.doorbuster.cli.rehearsal.bots;

import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The ways in which the same units are sold to the same accounts. */
public enum Setup {
    FIRST_COME("firstCome", "First come"),
    PROOF_OF_WORK("proofOfWork", "  with proof of work"),
    ACCOUNT_AGE("accountAge", "  with a minimum account age"),
    HOUSEHOLD("household", "  with one unit a household"),
    DEFENDED("defended", "First come with all three defences"),
    DRAW("draw", "Draw"),
    QUEUE("queue", "Queue, all there before the start");

    /** A shop would set a far harder proof of work. It is solved before the opening, so that would only cost time. */
    private static final int MAX_NUMBER = 1_000;

    final String key;
    final String label;

    Setup(String key, String label) {
        this.key = key;
        this.label = label;
    }

    public static List<Setup> chosen(boolean eachDefence) {
        return chosen(eachDefence, false);
    }

    public static List<Setup> chosen(boolean eachDefence, boolean queue) {
        return Stream.of(values())
                .filter(setup -> switch (setup) {
                    case FIRST_COME, DEFENDED, DRAW -> true;
                    case PROOF_OF_WORK, ACCOUNT_AGE, HOUSEHOLD -> eachDefence;
                    case QUEUE -> queue;
                })
                .toList();
    }

    /** Whether chance ranks the accounts, so that speed must gain nothing. */
    public boolean isShuffled() {
        return this == DRAW || this == QUEUE;
    }

    boolean has(Setup defence) {
        return this == defence || this == DEFENDED;
    }

    /** The sale's fields that set it up. */
    public Map<String, Object> rules(Instant drawAt) {
        if (this == DRAW) {
            return Map.of("mode", "DRAW", "drawAt", drawAt.toString());
        }
        if (this == QUEUE) {
            return Map.of("mode", "QUEUE");
        }
        Map<String, Object> rules = new HashMap<>();
        if (has(PROOF_OF_WORK)) {
            rules.put("proofOfWork", Map.of("maxNumber", MAX_NUMBER));
        }
        if (has(ACCOUNT_AGE)) {
            rules.put("eligibility", Map.of("minAccountAgeSeconds", Population.MINIMUM_AGE.toSeconds()));
        }
        if (has(HOUSEHOLD)) {
            rules.put("household", Map.of("claim", Population.HOUSEHOLD_CLAIM, "limit", 1));
        }
        return rules;
    }

    boolean admits(Account account) {
        return !(has(ACCOUNT_AGE) && account.fresh());
    }

    /** The most units that these accounts may have together. */
    int mostUnits(Stream<Account> accounts) {
        return (int) accounts.filter(this::admits)
                .map(account -> has(HOUSEHOLD) ? account.household() : account.id())
                .distinct()
                .count();
    }

    /** Whether it is an answer that only this sale's rules allow. */
    boolean explains(Step step, String outcome) {
        return switch (outcome) {
            case "202" -> isShuffled() && step == Step.ENTRY;
            // A bot's repeat can come after the entries have closed. A missing ticket is a finding of its own.
            case "409 ENDED" -> this == DRAW;
            case "403 NOT_ELIGIBLE" -> has(ACCOUNT_AGE);
            case "409 HOUSEHOLD_LIMIT_REACHED" -> has(HOUSEHOLD);
            default -> false;
        };
    }
}
