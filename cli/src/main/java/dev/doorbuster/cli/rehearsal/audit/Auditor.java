package dev.doorbuster.cli.rehearsal.audit;

import dev.doorbuster.cli.rehearsal.audit.Finding.Kind;
import java.util.List;

/** A pure function of what buyers were told and what is stored. No findings means that every promise held. */
public final class Auditor {

    private Auditor() {}

    public static List<Finding> audit(Terms terms, Told told, Stored stored) {
        return audit(terms, told, stored, Allowances.NONE);
    }

    public static List<Finding> audit(Terms terms, Told told, Stored stored, Allowances allowed) {
        var findings = new Findings();
        UnitChecks.oversold(terms, stored, findings);
        OrderChecks.lost(told, stored, allowed, findings);
        OrderChecks.duplicated(told, stored, findings);
        UnitChecks.stranded(terms, told, stored, allowed, findings);
        MoneyChecks.mismatches(terms, told, stored, findings);
        UnitChecks.books(terms, stored, findings);
        AnswerChecks.unexpected(told, stored, allowed, findings);
        // A sale that sells nothing passes all of these checks, and proves nothing.
        if (findings.toList().isEmpty()) {
            findings.count(
                    Kind.UNEXPECTED,
                    terms.demand() - stored.held() - stored.sold(),
                    "wanted units stayed unsold: their buyers were shed, or too slow for the payment window");
        }
        return findings.toList();
    }
}
