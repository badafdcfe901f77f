package dev.doorbuster.cli.rehearsal.bots;

import dev.doorbuster.cli.draw.Published;
import dev.doorbuster.cli.draw.Verdict;
import dev.doorbuster.cli.draw.Verifier;
import dev.doorbuster.cli.rehearsal.audit.Finding;
import dev.doorbuster.cli.rehearsal.audit.Finding.Kind;
import dev.doorbuster.cli.rehearsal.audit.Findings;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The promises that defences and draws add to the auditor's. */
final class FairnessChecks {
    private FairnessChecks() {}

    static List<Finding> defences(Setup setup, List<Account> winners) {
        int beyond = winners.size() - setup.mostUnits(winners.stream());
        var findings = new Findings();
        findings.count(Kind.OVERSOLD, beyond, "units went to accounts that are too new, or beyond a household's limit");
        return findings.toList();
    }

    /** {@code holders} has every ticket that an account was given. */
    static List<Finding> draw(Published draw, String notedSeedHash, Map<String, Account> holders, int accounts) {
        var findings = new Findings();
        Verdict verdict = Verifier.check(draw, notedSeedHash, null);
        verdict.faults().forEach(fault -> findings.add(Kind.UNEXPECTED, 1, fault));
        Set<String> listed = new HashSet<>(Objects.requireNonNullElse(draw.tickets(), List.of()));
        long entered = holders.values().stream().map(Account::id).distinct().count();
        long dropped = holders.keySet().stream()
                .filter(ticket -> !listed.contains(ticket))
                .count();
        long foreign =
                listed.stream().filter(ticket -> !holders.containsKey(ticket)).count();
        findings.count(Kind.UNEXPECTED, accounts - entered, "accounts got no ticket before the entries closed");
        findings.count(Kind.DUPLICATED, holders.size() - entered, "tickets went to accounts that had one");
        findings.count(Kind.LOST, dropped, "tickets that were given out are not in the draw");
        findings.count(Kind.UNEXPECTED, foreign, "tickets in the draw were given to nobody");
        findings.count(Kind.UNEXPECTED, verdict.passedOver(), "tickets were passed over");
        return findings.toList();
    }
}
