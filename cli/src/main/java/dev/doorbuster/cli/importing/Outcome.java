package dev.doorbuster.cli.importing;

import dev.doorbuster.cli.host.Failure;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** The gateway's answer, for a terminal. Mistakes are listed as a compiler lists them, so that an editor can follow. */
record Outcome(int status, JsonNode json) {
    private static final int VALUE_CHARACTERS = 60;

    /** Returns the exit code. */
    int print(Path file, PrintStream out, PrintStream err) {
        if (json.has("errors")) {
            list(json.path("errors"), file, "", err);
            int count = json.path("errorCount").asInt();
            int listed = json.path("errors").size();
            throw new Failure("nothing was imported: " + count + (count == 1 ? " error" : " errors")
                    + (listed < count ? ", of which the first " + listed + " are listed" : ""));
        }
        if (status != 200 || !json.has("created")) {
            throw new Failure(detail());
        }
        boolean dryRun = json.path("dryRun").asBoolean();
        out.println(plain("Read as " + json.path("readAs").asString()));
        if (!json.path("ignoredColumns").isEmpty()) {
            out.println(plain("Ignored columns: " + json.path("ignoredColumns")));
        }
        if (dryRun) {
            json.path("changes").forEach(change -> out.println(plain(describe(change))));
        }
        list(json.path("warnings"), file, "warning: ", err);
        out.printf(
                "%s%s created, %s updated, %s unchanged%n",
                dryRun
                        ? "Dry run, nothing changed. Would be: "
                        : json.path("repeated").asBoolean() ? "Already imported with this key: " : "",
                json.path("created"),
                json.path("updated"),
                json.path("unchanged"));
        return 0;
    }

    String detail() {
        return plain(
                "HTTP " + status + ": " + json.path("detail").asString("the answer is not a Doorbuster gateway's"));
    }

    private static void list(JsonNode mistakes, Path file, String label, PrintStream err) {
        mistakes.forEach(mistake -> err.println(plain(file + ":" + mistake.path("line") + ": " + label
                + mistake.path("message").asString())));
    }

    private static String describe(JsonNode change) {
        String fields = change.path("fields")
                .propertyStream()
                .map(field -> {
                    JsonNode from = field.getValue().path("from");
                    return field.getKey() + " " + (from.isNull() ? "" : brief(from) + " -> ")
                            + brief(field.getValue().path("to"));
                })
                .collect(Collectors.joining(", "));
        return "line %s: %s %s: %s"
                .formatted(
                        change.path("line"),
                        change.path("action").asString().toLowerCase(Locale.ROOT),
                        change.path("sku").asString(),
                        fields);
    }

    private static String brief(JsonNode value) {
        return value.toString().replaceFirst("(?s)^(.{" + VALUE_CHARACTERS + "}).+", "$1...");
    }

    /** Control characters from the imported file must not reach the terminal. */
    private static String plain(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}
