package dev.doorbuster.inventory.importing;

import dev.doorbuster.inventory.importing.ImportErrors.LineMessage;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The answer to an import.
 *
 * @param repeated true if an earlier import had the same Idempotency-Key. The counts are then that import's, and this
 *     request has changed nothing
 */
record ImportResult(
        int created,
        int updated,
        int unchanged,
        boolean dryRun,
        boolean repeated,
        List<Change> changes,
        List<String> ignoredColumns,
        List<LineMessage> warnings,
        String readAs) {

    static ImportResult of(ProductFile file, ImportPlan plan, List<LineMessage> warnings, boolean dryRun) {
        int created = plan.created.size();
        int unchanged = file.rows().size() - created - plan.updated;
        return new ImportResult(
                created,
                plan.updated,
                unchanged,
                dryRun,
                false,
                plan.preview,
                file.ignoredColumns(),
                Stream.concat(file.warnings().stream(), warnings.stream())
                        .limit(ImportErrors.LISTED)
                        .toList(),
                file.readAs());
    }

    /** These counts are stored with an Idempotency-Key, so that {@link #repeated} can answer with them. */
    String counts() {
        return created + " " + updated + " " + unchanged;
    }

    static ImportResult repeated(ProductFile file, String counts) {
        int[] each =
                Arrays.stream(counts.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
        return new ImportResult(
                each[0], each[1], each[2], false, true, List.of(), file.ignoredColumns(), List.of(), file.readAs());
    }
}
