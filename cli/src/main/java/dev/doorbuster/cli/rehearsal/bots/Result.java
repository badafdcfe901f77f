package dev.doorbuster.cli.rehearsal.bots;

import dev.doorbuster.cli.rehearsal.audit.Finding;
import dev.doorbuster.cli.rehearsal.traffic.Step;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One sale with bots.
 *
 * @param peopleBarred people whose accounts are too new for it
 */
public record Result(
        Setup setup,
        String saleId,
        Shares shares,
        long peopleBarred,
        Race.@Nullable Pace pace,
        Map<Step, Map<String, Long>> answersToBots,
        Map<Step, Map<String, Long>> answersToPeople,
        List<Finding> findings) {

    /** Only a draw and a queue promise anything about the shares. */
    boolean passed() {
        return findings.isEmpty() && (!setup.isShuffled() || shares.agree());
    }
}
