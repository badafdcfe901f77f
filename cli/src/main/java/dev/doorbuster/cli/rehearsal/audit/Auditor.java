package dev.doorbuster.cli.rehearsal.audit;

import dev.doorbuster.cli.rehearsal.audit.Finding.Kind;
import java.util.ArrayList;
import java.util.List;

/** A pure function of what buyers were told and what is stored. No findings means that every promise held. */
public final class Auditor {

    private Auditor() {}

    public static List<Finding> audit(Terms terms, Told told, Stored stored) {
        return audit(terms, told, stored, Allowances.NONE);
    }

    public static List<Finding> audit(Terms terms, Told told, Stored stored, Allowances allowed) {
        var findings = new ArrayList<Finding>();
        findings.addAll(UnitChecks.oversold(terms, stored));
        findings.addAll(OrderChecks.lost(told, stored, allowed));
        findings.addAll(OrderChecks.duplicated(told, stored));
        findings.addAll(UnitChecks.stranded(terms, told, stored, allowed));
        findings.addAll(MoneyChecks.mismatches(terms, told, stored));
        findings.addAll(UnitChecks.books(terms, stored));
        findings.addAll(AnswerChecks.unexpected(told, stored, allowed));

        // A sale that sells nothing breaks none of the above, and proves nothing either.
        long missing = terms.demand() - stored.held() - stored.sold();
        if (findings.isEmpty() && missing > 0) {
            findings.add(
                    new Finding(
                            Kind.UNEXPECTED,
                            missing,
                            missing
                                    + " wanted units stayed unsold: their buyers were shed, or too slow for the payment window"));
        }
        return List.copyOf(findings);
    }
}
