package dev.doorbuster.inventory.importing;

import dev.doorbuster.inventory.importing.Mistakes.Mistake;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** @param repeated the Idempotency-Key had been used, so the counts are of that import and nothing has changed now */
record ImportResult(
        int created,
        int updated,
        int unchanged,
        boolean dryRun,
        boolean repeated,
        List<Change> changes,
        List<String> ignoredColumns,
        List<Mistake> warnings,
        String readAs) {

    static ImportResult of(ProductFile file, Plan plan, List<Mistake> warnings, boolean dryRun) {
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
                Stream.concat(file.warnings().stream(), warnings.stream()).limit(Mistakes.LISTED).toList(),
                file.readAs());
    }

    /** What is stored with a key. */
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
