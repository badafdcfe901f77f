package dev.doorbuster.inventory.productimport;

import dev.doorbuster.inventory.importing.FileColumn;
import dev.doorbuster.inventory.importing.ImportErrors;
import dev.doorbuster.inventory.importing.ImportErrors.LineMessage;
import dev.doorbuster.inventory.productfile.ProductFile;
import dev.doorbuster.inventory.productfile.ProductRow;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The answer to an import.
 *
 * @param skipped the bad rows that were left out. A row can have several errors, so {@code errorCount} can be higher
 * @param repeated true if an earlier import had the same Idempotency-Key. The counts are then that import's, and this
 *     request has changed nothing
 * @param imageOrigins the other hosts that the file's pictures are on, which an admin may have to allow
 */
record ImportResult(
        int created,
        int updated,
        int unchanged,
        int skipped,
        int errorCount,
        boolean dryRun,
        boolean repeated,
        List<LineMessage> warnings,
        List<LineMessage> errors,
        List<Change> changes,
        @Nullable String system,
        List<FileColumn> columns,
        List<String> ignoredColumns,
        List<String> imageOrigins,
        String readAs) {
    private static final int MOST_ORIGINS = 20;
    private static final Pattern ORIGIN = Pattern.compile("(?i)https?://[a-z0-9.-]{1,114}(:\\d{1,5})?(?=[/?#]|$)");

    static ImportResult of(ProductFile file, ImportPlan plan, boolean dryRun) {
        return new ImportResult(
                plan.created.size(),
                plan.updated,
                plan.unchanged,
                plan.errors.badRows(),
                plan.errors.count(),
                dryRun,
                false,
                Stream.concat(file.warnings().stream(), plan.warnings.stream())
                        .limit(ImportErrors.LISTED)
                        .toList(),
                plan.errors.listed(),
                plan.preview,
                file.system(),
                file.columns(),
                file.ignoredColumns(),
                imageOrigins(file),
                file.readAs());
    }

    /** These counts are stored with an Idempotency-Key, so that {@link #repeated} can answer with them. */
    String counts() {
        return created + " " + updated + " " + unchanged + " " + skipped + " " + errorCount;
    }

    /** It lists only the errors of the file itself, because the catalogue has changed since the first import. */
    static ImportResult repeated(ProductFile file, String counts) {
        // A key from before skipErrors existed has only the first three counts.
        int[] each = Arrays.copyOf(
                Arrays.stream(counts.split(" ", -1)).mapToInt(Integer::parseInt).toArray(), 5);
        return new ImportResult(
                each[0],
                each[1],
                each[2],
                each[3],
                each[4],
                false,
                true,
                file.warnings().stream().limit(ImportErrors.LISTED).toList(),
                file.errors().listed(),
                List.of(),
                file.system(),
                file.columns(),
                file.ignoredColumns(),
                imageOrigins(file),
                file.readAs());
    }

    private static List<String> imageOrigins(ProductFile file) {
        return file.rows().stream()
                .map(ProductRow::imageUrl)
                .filter(Objects::nonNull)
                .map(ORIGIN::matcher)
                .filter(Matcher::lookingAt)
                .map(origin -> origin.group().toLowerCase(Locale.ROOT))
                .distinct()
                .limit(MOST_ORIGINS)
                .toList();
    }
}
