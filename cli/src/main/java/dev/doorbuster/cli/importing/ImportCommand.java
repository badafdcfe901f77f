package dev.doorbuster.cli.importing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.stack.AdminTokenOption;
import dev.doorbuster.cli.stack.DataOption;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Imports products and stock from a CSV or xlsx file.")
public final class ImportCommand implements Callable<Integer> {
    private static final String PATH = "/api/v1/admin/products/import";
    private static final String XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

    @Parameters(paramLabel = "FILE", description = "Up to 64 MiB and 200,000 rows.")
    Path file = Path.of("");

    @Mixin
    DataOption data = new DataOption();

    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "A running gateway, instead of the local stack. Needs an admin's token.")
    @Nullable
    String url;

    @Mixin
    AdminTokenOption token = new AdminTokenOption();

    @Option(names = "--dry-run", description = "Shows what would change, and changes nothing.")
    boolean dryRun;

    @Option(names = "--skip-errors", description = "Imports the good rows. Without it, one bad row stops all.")
    boolean skipErrors;

    @Option(
            names = "--bad-rows",
            paramLabel = "CSV",
            description = "Saves all bad rows with their reasons, as a file to correct and import.")
    @Nullable
    Path badRows;

    @Option(
            names = "--map",
            paramLabel = "FIELD:HEADING",
            description = "Says which field a column feeds, such as price:Retail, sku:#3 or ignore:Cost. Repeatable.")
    List<String> map = new ArrayList<>();

    @Option(
            names = "--charset",
            paramLabel = "NAME",
            description = "A CSV file's encoding, such as gb18030 or windows-1252, where it cannot be told.")
    @Nullable
    String charset;

    @Option(names = "--sheet", paramLabel = "NAME", description = "The sheet, where several list products.")
    @Nullable
    String sheet;

    @Option(
            names = "--key",
            paramLabel = "KEY",
            description = "The Idempotency-Key of an earlier run whose outcome is unknown (default: a new one).")
    String key = UUID.randomUUID().toString();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw new Failure(file + " is not a file that can be read");
        }
        if (badRows != null && Files.exists(badRows) && Files.isSameFile(badRows, file)) {
            throw new Failure("--bad-rows must name another file than the one to import");
        }
        String type = file.toString().toLowerCase(Locale.ROOT).endsWith(".xlsx") ? XLSX : "text/csv";
        URI gateway = data.gatewayOr(url);
        Map<String, String> headers = Map.ofEntries(
                Map.entry("Authorization", "Bearer " + token.orLocal(url, data)),
                Map.entry("Idempotency-Key", ascii("--key", key)),
                Map.entry("Content-Type", charset == null ? type : type + "; charset=" + ascii("--charset", charset)));
        // The bad rows are fetched first, because the import changes what the rows are compared with.
        if (badRows != null) {
            Outcome report = new Sender(gateway, path("report=errors"), headers, file, System.err).saveAnswer(badRows);
            if (report.status() != 200) {
                return report.print(file, System.out, System.err);
            }
            System.out.println("The bad rows, if there are any, are in " + badRows);
        }
        String advice = dryRun ? "" : "; to finish without importing twice, run this again with --key " + key;
        String query = "dryRun=" + dryRun + (skipErrors ? "&skipErrors=true" : "");
        return new Sender(gateway, path(query), headers, file, System.err)
                .send(advice)
                .print(file, System.out, System.err);
    }

    private String path(String query) {
        StringBuilder path = new StringBuilder(PATH + "?" + query);
        if (sheet != null) {
            path.append("&sheet=").append(URLEncoder.encode(sheet, UTF_8));
        }
        map.forEach(column -> path.append("&map=").append(URLEncoder.encode(column, UTF_8)));
        return path.toString();
    }

    private static String ascii(String what, String value) {
        if (!value.matches("[!-~]+")) {
            throw new Failure(what + " must be ASCII, without spaces");
        }
        return value;
    }
}
